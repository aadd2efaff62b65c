title: A socket is destroyed while its end is on the way
hosts: [node]
code: |
  const net = require('net');

  function connect(name, destroy) {
    const client = net.connect(server.address().port, '127.0.0.1');
    client.on('end', () => console.log(`${name}: end`)).on('error', () => {});

    // By then the data and the end have both arrived.
    client.on('connect', () => setTimeout(() => destroy(client.resume()), 30));
    return new Promise((resolve) => client.on('close', resolve));
  }

  const server = net.createServer((socket) => socket.on('error', () => {}).resume().end('last'));

  server.listen(0, '127.0.0.1', async () => {
    await connect('at once', (client) => client.destroy());
    await connect('by an error', (client) => process.nextTick(() => client.destroy(new Error('enough'))));
    server.close(() => console.log('closed'));
  });
