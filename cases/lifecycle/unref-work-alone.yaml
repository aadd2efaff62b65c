title: Unreferenced work alone never runs, even when it is due
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  process.on('exit', () => console.log('exit'));

  setTimeout(() => console.log('timer'), 1).unref();
  setImmediate(() => console.log('immediate')).unref();
  busyWait(5);
