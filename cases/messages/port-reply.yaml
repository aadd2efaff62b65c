title: A message posted inside the port's own handler waits for the handler's timers
hosts: [browser]
code: |
  const { port1, port2 } = new MessageChannel();

  port2.onmessage = ({ data }) => {
    console.log('message ' + data);
    if (data === 2) return;
    setTimeout(() => console.log('timer set before the post'), 0);
    port1.postMessage(2);
    setTimeout(() => console.log('timer set after the post'), 0);
  };
  port1.postMessage(1);
