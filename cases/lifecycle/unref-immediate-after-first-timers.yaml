title: The first timers phase is always followed by a whole turn
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => {
    console.log('timer');
    setImmediate(() => console.log('unreferenced immediate')).unref();
  }, 1);
  busyWait(5);
