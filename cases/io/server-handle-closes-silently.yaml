title: No ticks or microtasks run when a server's handle closes
about: >-
  The socket's close listener throws and leaves a microtask behind. The server's handle closes next,
  without calling into JavaScript, so the overdue timer runs before that microtask.
hosts: [node]
code: |
  const net = require('net');
  process.on('uncaughtException', () => console.log('handler'));
  const server = net.createServer((peer) => {
    server.close();
    peer.on('close', () => {
      setTimeout(() => console.log('timer'), 1);
      Promise.resolve().then(() => console.log('microtask'));
      const end = Date.now() + 5;
      while (Date.now() < end);
      throw new Error('planned');
    });
    peer.destroy();
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
