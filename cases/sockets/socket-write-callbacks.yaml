title: Writes with one callback, and a tick between them
hosts: [node]
code: |
  const net = require('net');

  const server = net.createServer((socket) => {
    server.close();
    socket.resume();
  });

  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1', () => {
      const written = () => console.log('written');
      client.setNoDelay().write('a', written);
      process.nextTick(() => console.log('tick'));
      client.write('b', written);
      client.write('c');
      process.nextTick(() => console.log('second tick'));
      client.write('d', written);
      client.end();
    });
  });
