title: A handled throw in a queueMicrotask callback
about: >-
  The other microtasks go on straight after the handler. On Node 10 the handler sees that
  queueMicrotask is missing.
hosts: [node]
code: |
  process.on('uncaughtException', (error) => console.log('handler: ' + error.name));

  queueMicrotask(() => {
    throw new Error('planned');
  });
  queueMicrotask(() => console.log('second microtask'));
  setImmediate(() => console.log('immediate'));
