title: The events of a request that nobody reads, and of its response
hosts: [node]
code: |
  const http = require('http');

  function note(name) {
    console.log(name);
    process.nextTick(() => {
      console.log(`${name}, a tick later`);
      process.nextTick(() => console.log(`${name}, two ticks later`));
    });
  }

  const server = http.createServer((request, response) => {
    for (const event of ['end', 'close']) request.on(event, () => note(`request ${event}`));
    for (const event of ['finish', 'close']) response.on(event, () => note(`response ${event}`));
    console.log(request.headers.connection);
    response.end('hello', () => console.log('sent'));
  });

  server.listen(0, '127.0.0.1', () => {
    const target = { host: '127.0.0.1', port: server.address().port };
    http.get(target, (reply) => reply.resume().on('end', () => server.close()));
  });
