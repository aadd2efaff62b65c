// A socket that is destroyed with unread data resets the connection.
overTcp({
  peer: (socket) => setImmediate(() => socket.destroy()),
  client: (socket) => socket.write('unread'),
});
