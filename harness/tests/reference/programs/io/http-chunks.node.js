overHttp({
  serve(request, response) {
    response.writeHead(404, { 'Content-Type': 'text/plain' });
    response.write('a', () => probe('wrote'));
    response.write('b');
    setImmediate(() => response.end('c'));
  },
  client: (begin) => begin({ agent: false }).end(),
});
