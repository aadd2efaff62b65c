title: A handled throw in the last timer of a list
about: >-
  Its ticks and microtasks run before the next list.
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  process.on('uncaughtException', () => console.log('handler'));

  setTimeout(() => {
    console.log('1 ms');
    process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('then'));
    throw new Error('planned');
  }, 1);
  setTimeout(() => console.log('2 ms'), 2);
  setImmediate(() => console.log('immediate'));
  busyWait(5);
