const { MessageChannel } = require('worker_threads');
function once(listener) {
  const { port1, port2 } = new MessageChannel();
  port1.once('message', listener);
  port2.postMessage(0);
}
once(() => once(() => console.log('made while the ports were served')));
const { port1, port2 } = new MessageChannel();
port1.on('message', (count) => {
  if (count < 1001) return port2.postMessage(count + 1);
  console.log('second batch');
  return port1.close();
});
port2.postMessage(0);
