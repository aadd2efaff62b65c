title: Two connections wait for one poll
hosts: [node]
code: |
  const net = require('net');

  let accepted = 0;
  const server = net.createServer((socket) => {
    console.log(`connection ${++accepted}`);
    setImmediate(() => console.log('immediate'));
    socket.resume().end();
    if (accepted === 2) server.close();
  });

  server.listen(0, '127.0.0.1', () => {
    for (let client = 0; client < 2; client++) net.connect(server.address().port, '127.0.0.1').resume();
  });
