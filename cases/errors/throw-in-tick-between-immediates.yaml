title: A handled throw in a tick between two immediates
about: >-
  From Node 11, the remaining ticks are put off until the next immediate has run.
hosts: [node]
code: |
  process.on('uncaughtException', () => console.log('handler'));

  setImmediate(() => {
    console.log('first immediate');
    Promise.resolve().then(() => console.log('then'));
    process.nextTick(() => {
      throw new Error('planned');
    });
    process.nextTick(() => console.log('later tick'));
  });
  setImmediate(() => console.log('second immediate'));
  setImmediate(() => console.log('third immediate'));
