title: A port that keeps posting to itself
about: >-
  From Node 12 the loop moves on after a thousand messages. Node 11 has no limit.
hosts: [node]
code: |
  const { MessageChannel } = require('worker_threads');

  const { port1, port2 } = new MessageChannel();
  let received = 0;

  port2.on('message', () => {
    if (++received < 1200) port1.postMessage('again');
    else port2.close();
  });
  port1.postMessage('first');
  setImmediate(() => console.log(received + ' messages before the immediate'));
