title: An immediate can run between two 0 ms timers
about: >-
  A millisecond can tick between the two calls, so that only the first timer is due in the first
  turn.
hosts: [node]
code: |
  setTimeout(() => console.log('first timer'), 0);
  setTimeout(() => console.log('second timer'), 0);
  setImmediate(() => console.log('immediate'));
