title: A clock reading lets a new list fire in the same timers phase
about: >-
  The last setTimeout updates the loop's clock. Node 10 then finds the 2 ms list due before it
  reaches the check phase.
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => {
    console.log('outer timer');
    setImmediate(() => console.log('immediate'));
    setTimeout(() => console.log('inner timer'), 2);
    busyWait(5);
    setTimeout(() => {}, 30);
  }, 1);
