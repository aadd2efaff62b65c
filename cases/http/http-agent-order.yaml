title: Which of two idle connections an agent takes
hosts: [node]
code: |
  const http = require('http');

  const sockets = [];
  const server = http.createServer((request, response) => {
    if (!sockets.includes(request.socket)) sockets.push(request.socket);
    console.log(`${request.url} on connection ${sockets.indexOf(request.socket) + 1}`);
    response.end();
  });

  server.listen(0, '127.0.0.1', () => {
    const target = { host: '127.0.0.1', port: server.address().port };
    const agent = new http.Agent({ keepAlive: true });
    const get = (path) => new Promise((resolve) => {
      http.get({ ...target, agent, path }, (reply) => reply.resume().on('end', () => setImmediate(resolve)));
    });

    Promise.all([get('/first'), get('/second')]).then(() => get('/third')).then(() => {
      agent.destroy();
      server.close();
    });
  });
