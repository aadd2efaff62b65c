overTcp({
  peer: (socket) => showData(socket).end('hello'),
  client: (socket) => showData(socket).end('goodbye'),
});
