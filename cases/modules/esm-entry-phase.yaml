title: An overdue timer against an immediate in an ES module
about: >-
  Node 12 to 20 run the body in a poll phase, so the immediate wins. The others run it before the
  loop starts.
hosts: [node]
module: true
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => console.log('timer'), 1);
  setImmediate(() => console.log('immediate'));
  busyWait(5);
