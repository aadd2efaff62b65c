title: A waiting message is queued when its port starts
hosts: [browser]
code: |
  const { port1, port2 } = new MessageChannel();

  port1.postMessage('early');
  setTimeout(() => console.log('timer set before the start'), 0);
  port2.onmessage = () => console.log('message');
  setTimeout(() => console.log('timer set after the start'), 0);
