title: A readable starts to flow a tick after it gets a listener
about: >-
  Its end takes further ticks, yet all of them come before the first promise job.
hosts: [node]
code: |
  const { Readable } = require('stream');

  const stream = new Readable({ read() {} });
  stream.push('chunk');
  stream.push(null);
  stream.on('data', () => console.log('data')).on('end', () => console.log('end'));
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('then'));
  console.log('script');
