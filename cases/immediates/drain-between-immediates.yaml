title: Ticks and microtasks between two immediates
about: >-
  Node 10 runs them only after the whole batch.
hosts: [node]
code: |
  setImmediate(() => {
    console.log('first immediate');
    process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('then'));
  });
  setImmediate(() => console.log('second immediate'));
