title: A handled throw in a queueMicrotask callback
about: >-
  The other microtasks go on straight after the handler. Node 10 has no queueMicrotask.
hosts: [node]
code: |
  queueMicrotask(() => {
    throw new Error('planned');
  });
  queueMicrotask(() => console.log('second microtask'));
  setImmediate(() => console.log('immediate'));

  process.on('uncaughtException', () => console.log('handler'));
