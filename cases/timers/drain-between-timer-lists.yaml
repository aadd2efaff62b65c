title: Microtasks run between timers of different durations
about: >-
  Even Node 10 batches only the timers that share a duration.
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => {
    console.log('1 ms');
    Promise.resolve().then(() => console.log('then'));
  }, 1);
  setTimeout(() => console.log('2 ms'), 2);
  busyWait(5);
