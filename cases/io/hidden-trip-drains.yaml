title: Each hidden step of readFile is followed by ticks and microtasks
about: >-
  The script throws, which on Node 10 leaves its tick waiting for the next callback. That is the one
  which Node runs for itself when the file has been opened.
hosts: [node]
code: |
  process.on('uncaughtException', () => console.log('handler'));
  require('fs').readFile(__filename, () => console.log('file read'));
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
  const end = Date.now() + 20;
  while (Date.now() < end);
  throw new Error('planned');
