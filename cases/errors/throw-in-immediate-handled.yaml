title: A handled throw in an immediate, with more in its batch
about: >-
  Its ticks and microtasks wait for the next immediate, or on Node 10 for the rest of the batch.
hosts: [node]
code: |
  process.on('uncaughtException', () => console.log('handler'));

  setImmediate(() => {
    console.log('first immediate');
    process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('then'));
    throw new Error('planned');
  });
  setImmediate(() => console.log('second immediate'));
  setImmediate(() => console.log('third immediate'));
