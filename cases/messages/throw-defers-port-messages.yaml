title: After a handled throw, a port's other messages wait for the next turn
hosts: [node]
code: |
  const { MessageChannel } = require('worker_threads');
  process.on('uncaughtException', () => console.log('handler'));
  const { port1, port2 } = new MessageChannel();
  port1.on('message', (name) => {
    console.log(name);
    if (name === 'first') throw new Error('planned');
    port1.close();
  });
  port2.postMessage('first');
  port2.postMessage('second');
  setImmediate(() => console.log('immediate'));
