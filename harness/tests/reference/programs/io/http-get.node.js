overHttp({
  serve: (request, response) => response.end('hello', () => probe('sent')),
  client: (begin) => begin({}).end(),
});
