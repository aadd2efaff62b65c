title: A port delivers in the poll phase and closes in the close phase
about: >-
  Finished file requests come first, and ticks and microtasks follow each message.
hosts: [node]
code: |
  const fs = require('fs');
  const { MessageChannel } = require('worker_threads');

  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  const { port1, port2 } = new MessageChannel();

  port2.on('message', (number) => {
    console.log('message ' + number);
    process.nextTick(() => console.log('tick ' + number));
    Promise.resolve().then(() => console.log('then ' + number));
    if (number === 2) port2.close();
  });
  port2.on('close', () => console.log('close'));

  setImmediate(() => {
    console.log('immediate');
    setImmediate(() => console.log('next immediate'));
  });
  setTimeout(() => console.log('timer'), 1);
  port1.postMessage(1);
  port1.postMessage(2);
  fs.stat(__filename, () => console.log('stat'));
  busyWait(30);
