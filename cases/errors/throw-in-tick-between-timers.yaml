title: A handled throw in a tick between two timers
about: >-
  From Node 11, the remaining ticks are put off until the next timer has run.
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  process.on('uncaughtException', () => console.log('handler'));

  setTimeout(() => {
    console.log('first timer');
    Promise.resolve().then(() => console.log('then'));
    process.nextTick(() => {
      throw new Error('planned');
    });
    process.nextTick(() => console.log('later tick'));
  }, 1);
  setTimeout(() => console.log('second timer'), 1);
  setTimeout(() => console.log('third timer'), 1);
  setImmediate(() => console.log('immediate'));
  busyWait(3);
