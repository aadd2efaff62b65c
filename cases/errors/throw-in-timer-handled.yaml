title: A handled throw in a timer, with more due in its list
about: >-
  The throw skips the ticks and microtasks that would have followed. They wait for the next timer,
  or on Node 10 for the rest of the list.
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  process.on('uncaughtException', () => console.log('handler'));

  setTimeout(() => {
    console.log('first timer');
    process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('then'));
    throw new Error('planned');
  }, 40);
  setTimeout(() => console.log('second timer'), 40);
  setTimeout(() => console.log('third timer'), 40);
  setImmediate(() => console.log('immediate'));
  busyWait(45);
