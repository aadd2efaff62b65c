overTcp({
  peer: (socket) => socket.setEncoding('utf8').on('data', (text) => socket.write(`${text}!`)),
  client(socket) {
    showData(socket).write('a');
    socket.on('data', (data) => (data.length < 4 ? socket.write(data) : socket.end()));
  },
});
