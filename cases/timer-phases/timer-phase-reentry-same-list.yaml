title: The running list never fires twice in one timers phase
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => {
    console.log('outer timer');
    setImmediate(() => console.log('immediate'));
    setTimeout(() => console.log('inner timer'), 1);
    busyWait(5);
    setTimeout(() => {}, 30);
  }, 1);
