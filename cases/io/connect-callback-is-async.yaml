title: A connect callback runs after connect has returned
source: 浏览器事件循环 Node事件循环详解, 保持回调函数异步执行的原则
about: >-
  The callback can use the socket directly. Deferring the write to a tick works too, but is not
  needed.
hosts: [node]
code: |
  const net = require('net');

  const server = net.createServer((socket) => {
    socket.resume();
    server.close();
  });

  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1', () => {
      client.write('one');
      console.log('wrote from the callback');
      process.nextTick(() => {
        client.write('two');
        console.log('wrote from a tick');
        client.end();
      });
    });
    console.log('connect returned');
  });
claims:
  - says: The socket variable is set by the time the callback, or a tick queued by it, writes
    prints: [connect returned, wrote from the callback, wrote from a tick]
    holds: {node10: always, node20: always}
