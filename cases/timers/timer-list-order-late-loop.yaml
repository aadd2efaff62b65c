title: A late Node loop runs timers by list, not by deadline
about: >-
  Node keeps one list per duration, and runs all its due timers before the next list. Chrome goes
  by deadline.
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => console.log('first 10 ms'), 10);
  setTimeout(() => console.log('15 ms'), 15);
  busyWait(30);
  setTimeout(() => console.log('second 10 ms'), 10);
  busyWait(20);
