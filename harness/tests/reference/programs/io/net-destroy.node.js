overTcp({
  client: (socket) => socket.on('connect', () => socket.destroy(new Error('enough'))),
});
