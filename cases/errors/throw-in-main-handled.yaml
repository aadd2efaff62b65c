title: A handled throw in the main script
about: >-
  Before Node 12, the ticks and microtasks that it leaves wait for the next callback.
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  process.on('uncaughtException', () => console.log('handler'));

  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('timer'), 1);
  Promise.resolve().then(() => console.log('then'));
  process.nextTick(() => console.log('tick'));
  busyWait(3);
  throw new Error('planned');
