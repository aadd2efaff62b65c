const net = require('net');

const server = net.createServer().listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  const show = (error) => console.log(Object.keys(error).join(), error.errno, error.message.replace(port, 'PORT'));
  const rival = watch('rival', net.createServer()).listen(port, '127.0.0.1');
  rival.on('error', (error) => {
    show(error);
    server.close(() => server.close((again) => probe('closed twice', again, again.message)));
    watch('client', net.connect(port, '127.0.0.1')).on('error', show).write('lost');
  });
});
