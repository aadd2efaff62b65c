title: Both sides of a connection write and end at once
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

  const server = net.createServer((socket) => {
    server.close();
    watch('peer', socket).end('hello');
    setImmediate(() => console.log('immediate'));
  });

  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1');
    watch('client', client).end('goodbye');
  });
