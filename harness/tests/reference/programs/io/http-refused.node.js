overHttp({
  client(begin, server) {
    begin({}).end();
    server.close();
  },
});
