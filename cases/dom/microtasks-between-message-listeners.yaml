title: Microtasks run between the listeners of a message event
hosts: [browser]
code: |
  const { port1, port2 } = new MessageChannel();

  for (const number of [1, 2]) {
    port2.addEventListener('message', () => {
      console.log('listener ' + number);
      Promise.resolve().then(() => console.log('then ' + number));
    });
  }

  port2.start();
  port1.postMessage('ping');
