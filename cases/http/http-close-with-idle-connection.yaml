title: Closing a server that has an idle connection
hosts: [node]
code: |
  const http = require('http');

  const server = http.createServer((request, response) => {
    response.end('hello');
  });

  server.listen(0, '127.0.0.1', () => {
    const target = { host: '127.0.0.1', port: server.address().port };
    const agent = new http.Agent({ keepAlive: true });
    const call = http.get({ ...target, agent }, (reply) => reply.resume().on('end', () => setImmediate(() => {
      server.close(() => console.log('server closed'));
      setTimeout(() => {
        console.log('timer');
        agent.destroy();
      }, 50);
    })));
    call.on('socket', (socket) => {
      for (const event of ['end', 'close']) socket.on(event, () => console.log(`socket ${event}`));
    });
  });
