title: The promise forms of timers share the ordinary queues
about: >-
  Node has timers/promises from version 15, and its scheduler from 16.
hosts: [node]
code: |
  const timers = require('timers/promises');

  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  const { signal } = new AbortController();

  timers.setTimeout(1).then(() => console.log('promised timer'));
  setTimeout(() => console.log('timer'), 1);
  timers.setImmediate().then(() => console.log('promised immediate'));
  setImmediate(() => console.log('immediate'));
  timers.scheduler.yield().then(() => console.log('yield'));
  timers.setImmediate(null, { signal }).then(() => console.log('with a signal'));
  setImmediate(() => console.log('last immediate'));
  busyWait(3);
