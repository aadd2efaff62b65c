// From Node 19 the second request uses the first one's connection.
overHttp({
  serve: (request, response) => response.end(request.url),
  client: (begin) => begin({}, () => setImmediate(() => begin({ path: '/again' }).end())).end(),
});
