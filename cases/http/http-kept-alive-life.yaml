title: The events of a request on a connection that is kept alive
hosts: [node]
code: |
  const http = require('http');

  function note(name) {
    console.log(name);
    process.nextTick(() => console.log(`${name}, a tick later`));
  }

  const server = http.createServer((request, response) => {
    response.end('hello');
  });

  server.listen(0, '127.0.0.1', () => {
    const target = { host: '127.0.0.1', port: server.address().port };
    const agent = new http.Agent({ keepAlive: true });
    const read = (reply, then) => reply.resume().on('end', () => setImmediate(then));

    http.get({ ...target, agent }, (first) => read(first, () => {
      const call = http.get({ ...target, agent }, (second) => read(second, () => {
        agent.destroy();
        server.close();
      }));
      for (const event of ['socket', 'finish', 'close']) call.on(event, () => note(event));
    }));
  });
