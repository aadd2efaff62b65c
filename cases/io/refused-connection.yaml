title: A refused connection is reported in the same turn
source: 浏览器事件循环 Node事件循环详解, I/O callbacks; JS 事件循环(Event Loop), 事件循环各阶段
about: >-
  On Linux the error comes from the poll phase, before that turn's immediates. The program opens
  and closes a server to find a port that refuses.
hosts: [node]
code: |
  const net = require('net');

  const server = net.createServer();
  server.listen(0, '127.0.0.1', () => {
    const { port } = server.address();
    server.close();
    setTimeout(() => {
      net.connect(port, '127.0.0.1').on('error', (error) => console.log('error ' + error.code));
      setImmediate(() => console.log('immediate'));
    }, 10);
  });
claims:
  - says: A TCP error is held back until the pending phase of the next turn
    prints: [immediate, error ECONNREFUSED]
    holds: {node10: never, node20: never}
