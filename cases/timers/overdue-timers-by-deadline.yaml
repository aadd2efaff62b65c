title: Overdue timers of different durations run shortest first
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => console.log('80 ms'), 80);
  setTimeout(() => console.log('40 ms'), 40);
  setTimeout(() => console.log('1 ms'), 1);
  busyWait(90);
