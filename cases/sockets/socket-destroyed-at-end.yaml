title: Whether a socket is already destroyed when it emits end
hosts: [node]
code: |
  const net = require('net');

  const server = net.createServer((socket) => {
    server.close();
    socket.on('end', () => console.log(`the side that ended first: ${socket.destroyed}`));
    socket.resume().end();
  });

  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1').resume();
    client.on('end', () => console.log(`the other side: ${client.destroyed}`));
  });
