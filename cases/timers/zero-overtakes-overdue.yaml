title: A 0 ms timer set when another timer is overdue
about: >-
  Chrome notices expired timers only between tasks, so the 0 ms timer is already ahead in the
  queue.
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => console.log('overdue'), 1);
  busyWait(10);
  setTimeout(() => console.log('0 ms'), 0);
