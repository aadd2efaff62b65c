overHttp({
  serve(request, response, server) {
    request.socket.destroy();
    server.close();
  },
  client: (begin) => begin({}).end(),
});
