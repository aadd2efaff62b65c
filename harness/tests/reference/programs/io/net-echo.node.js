overTcp({
  peer: (socket) => socket.pipe(socket),
  client(socket) {
    showData(socket).write('one', (...outcome) => probe('wrote one', ...outcome));
    socket.write('two', () => probe('wrote two'));
    socket.end('three', (...outcome) => probe('ended', ...outcome));
  },
});
