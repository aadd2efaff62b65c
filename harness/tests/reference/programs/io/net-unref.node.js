overTcp({
  peer: (socket) => showData(socket).unref(),
  client: (socket) => socket.unref().write('unheard'),
});
