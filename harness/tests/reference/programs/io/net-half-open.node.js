overTcp({
  allowHalfOpen: true,
  peer: (socket) => showData(socket).on('end', () => setImmediate(() => socket.end('answer'))),
  client: (socket) => showData(socket).end('question'),
});
