title: Node 10 drains ticks each time it finds a fractional timer not due
about: >-
  The warning about a rejection that was handled late waits for the next drain. On Node 10 that can be
  the one after a look at the 1.9 ms timer, before that timer runs.
hosts: [node]
code: |
  console.log('start');
  process.on('unhandledRejection', () => {});
  const late = Promise.reject(new Error('planned'));
  setTimeout(() => console.log('1.9 ms'), 1.9);
  setTimeout(() => late.catch(() => console.log('caught')), 1);
