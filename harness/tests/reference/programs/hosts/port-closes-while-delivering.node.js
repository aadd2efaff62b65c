const { port1, port2 } = new (require('worker_threads').MessageChannel)();
port2.on('message', (message) => {
  console.log(message);
  port2.close();
});
port2.on('close', () => console.log('receiver closed'));
port1.on('close', () => console.log('sender closed'));
port1.postMessage('first');
port1.postMessage('second');
(function turn(count) {
  console.log('turn ' + count);
  if (count < 4) setImmediate(turn, count + 1);
})(0);
