title: The events of a response that is cut off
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
    response.write('half', () => setTimeout(() => request.socket.destroy(), 10));
  });

  server.listen(0, '127.0.0.1', () => {
    const target = { host: '127.0.0.1', port: server.address().port };
    http.get({ ...target, agent: false }, (reply) => {
      for (const event of ['aborted', 'end', 'error', 'close']) reply.on(event, () => note(event));
      reply.resume().on('close', () => server.close());
    });
  });
