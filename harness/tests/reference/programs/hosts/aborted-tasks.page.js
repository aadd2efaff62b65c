const controller = new TaskController({ priority: 'background' });
const report = (label) => [(value) => console.log(label, value), (error) => console.log(label, error.name)];
scheduler.postTask(() => 'ran', { signal: controller.signal }).then(...report('aborted early'));
scheduler.postTask(() => controller.abort()).then(...report('aborter'));
scheduler.postTask(() => JSON.nothing()).then(...report('thrower'));
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  console.log(data);
  port1.close();
};
port2.postMessage('first');
port2.postMessage('second');
requestIdleCallback(() => fetch('/ping').then((response) => response.text()).then(console.log), { timeout: 5 });
