title: A port's listener throws before its other listener
hosts: [node]
code: |
  const { port1, port2 } = new (require('worker_threads').MessageChannel)();
  process.on('uncaughtException', () => console.log('handler'));

  port1.on('message', () => {
    port1.close();
    throw new Error('planned');
  });
  port1.on('message', () => console.log('second listener'));
  port2.postMessage('hello');
