title: Timers, messages and posted tasks run in posting order
about: >-
  This is Chrome's habit. The standard lets a browser choose among task sources.
hosts: [browser]
code: |
  const { port1, port2 } = new MessageChannel();
  port2.onmessage = () => console.log('port message');
  window.onmessage = () => console.log('window message');

  setTimeout(() => console.log('first timer'), 0);
  port1.postMessage('ping');
  window.postMessage('ping', '*');
  scheduler.postTask(() => console.log('posted task'));
  setTimeout(() => console.log('second timer'), 0);
