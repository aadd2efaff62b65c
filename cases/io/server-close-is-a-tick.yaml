title: The callback of server.close is a tick
source: JS 事件循环(Event Loop), NodeJS 中的异步方法
about: >-
  A server with no connections does not wait for the close phase.
hosts: [node]
code: |
  const net = require('net');

  const server = net.createServer();
  server.listen(0, '127.0.0.1', () => {
    setTimeout(() => {
      setImmediate(() => console.log('immediate'));
      Promise.resolve().then(() => console.log('then'));
      process.nextTick(() => console.log('earlier tick'));
      server.close(() => console.log('closed'));
      process.nextTick(() => console.log('later tick'));
    }, 1);
  });
claims:
  - says: The callback of server.close runs in the close phase
    prints: [earlier tick, later tick, then, immediate, closed]
    holds: {node10: never, node20: never}
