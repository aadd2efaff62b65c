title: A tick after the last timer can start the timers phase again
about: >-
  Before libuv 1.48, the phase looks for due timers again after each one that it runs. The last
  setTimeout updates the loop's clock.
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => {
    console.log('outer timer');
    setImmediate(() => console.log('immediate'));
    process.nextTick(() => {
      setTimeout(() => console.log('inner timer'), 1);
      busyWait(5);
      setTimeout(() => {}, 30);
    });
  }, 1);
