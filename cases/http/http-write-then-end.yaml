title: Two writes to a body, and the end of one of known length
hosts: [node]
code: |
  const http = require('http');

  function note(name) {
    console.log(name);
    process.nextTick(() => console.log(`${name}, a tick later`));
  }

  const server = http.createServer((request, response) => {
    request.on('data', (chunk) => console.log(`data ${chunk}`)).on('end', () => {
      response.setHeader('content-length', 2);
      response.write('a', () => console.log('written'));
      response.on('finish', () => note('finish')).end('b');
      setImmediate(() => console.log('immediate'));
    });
  });

  server.listen(0, '127.0.0.1', () => {
    const target = { host: '127.0.0.1', port: server.address().port };
    const call = http.request({ ...target, method: 'POST', agent: false }, (reply) => {
      reply.resume().on('end', () => server.close());
    });
    call.on('socket', (socket) => socket.on('connect', () => {
      call.write('a');
      call.write('b');
      process.nextTick(() => call.end('c'));
    }));
  });
