title: A half-open socket answers after its peer has ended
hosts: [node]
code: |
  const net = require('net');

  function note(name) {
    console.log(name);
    process.nextTick(() => console.log(`${name}, a tick later`));
  }

  function watch(name, socket) {
    for (const event of ['data', 'end', 'finish', 'error', 'close']) socket.on(event, () => note(`${name} ${event}`));
    return socket;
  }

  const server = net.createServer({ allowHalfOpen: true }, (socket) => {
    server.close();
    watch('peer', socket).on('end', () => setImmediate(() => socket.end('answer')));
  });

  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1');
    watch('client', client).end('question');
    client.on('data', () => setImmediate(() => console.log('immediate')));
  });
