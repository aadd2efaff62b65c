title: Sockets close in reverse order, each followed by its ticks
hosts: [node]
code: |
  const net = require('net');

  const server = net.createServer((socket) => socket.resume());

  function connect() {
    return new Promise((resolve) => {
      const socket = net.connect(server.address().port, '127.0.0.1', () => resolve(socket));
    });
  }

  function destroyAll(sockets) {
    sockets.forEach((socket, index) => {
      socket.on('close', () => {
        console.log('close ' + index);
        process.nextTick(() => console.log('tick ' + index));
      });
      socket.destroy();
    });
    setImmediate(() => {
      console.log('immediate');
      setImmediate(() => {
        console.log('next immediate');
        server.close();
      });
    });
  }

  server.listen(0, '127.0.0.1', async () => {
    const sockets = [await connect(), await connect()];
    setTimeout(destroyAll, 30, sockets);
  });
