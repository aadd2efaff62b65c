title: An overdue unref'd timer set by the last immediate
about: >-
  From libuv 1.45 one more timers phase runs before the loop decides to exit.
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setImmediate(() => {
    console.log('immediate');
    setTimeout(() => console.log('unreferenced timer'), 1).unref();
    busyWait(5);
  });
