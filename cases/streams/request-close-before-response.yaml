title: A request closes before its response is sent
about: >-
  Newer Nodes close the request once it has been read, so the event does not mean that the client
  has gone.
hosts: [node]
code: |
  const http = require('http');
  const server = http.createServer((req, res) => {
    req.on('data', () => {});
    req.on('end', () => console.log('request end'));
    req.on('close', () => console.log('request close: client gone?'));
    setTimeout(() => {
      console.log('sending response');
      res.end('ok');
    }, 100);
  });
  server.listen(0, '127.0.0.1', () => {
    http.get({ host: '127.0.0.1', port: server.address().port }, (res) => {
      res.resume();
      res.on('end', () => server.close());
    });
  });
