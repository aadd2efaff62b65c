title: The checkpoint after each listener queues its own rejection task
hosts: [browser]
code: |
  window.onunhandledrejection = (event) => {
    event.preventDefault();
    console.log('unhandled');
  };

  const { port1, port2 } = new MessageChannel();
  port2.addEventListener('message', () => Promise.reject(new Error('planned')));
  port2.addEventListener('message', () =>
    setTimeout(() => console.log('timer from the second listener'), 0),
  );
  port2.start();
  port1.postMessage('ping');
