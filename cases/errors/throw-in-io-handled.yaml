title: A handled throw in an I/O callback
about: >-
  Node 12 to 24 run the ticks and microtasks that it leaves on entering the check phase. The
  others run the immediate first.
hosts: [node]
code: |
  const fs = require('fs');

  process.on('uncaughtException', () => console.log('handler'));

  fs.stat(__filename, () => {
    setImmediate(() => console.log('immediate'));
    process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('then'));
    throw new Error('planned');
  });
