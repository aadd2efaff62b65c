title: A destroyed socket closes after the immediates and before the timers
source: 浏览器事件循环 Node事件循环详解, close callbacks; JS 事件循环(Event Loop), 事件循环各阶段
hosts: [node]
code: |
  const net = require('net');

  const server = net.createServer((socket) => {
    socket.resume();
    server.close();
  });

  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1', () => {
      client.on('close', () => console.log('close'));
      client.destroy();
      setTimeout(() => console.log('timer'), 0);
      setImmediate(() => console.log('immediate'));
      process.nextTick(() => console.log('tick'));
    });
  });
claims:
  - says: The close event of a destroyed socket has its own phase, at the end of the turn
    prints: [tick, immediate, close, timer]
    holds: {node10: always, node20: always}
