overTcp({
  peer: (socket) => socket.end('last').destroy(),
  client: (socket) => showData(socket).on('data', () => socket.write('late')),
});
