title: A timer that becomes due while an earlier one runs
about: >-
  Node 10 reads the clock again for each list, and runs the timer in the same phase. Later
  versions read it once per pass.
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => {
    console.log('1 ms');
    setImmediate(() => console.log('immediate'));
    busyWait(100);
  }, 1);
  setTimeout(() => console.log('2 ms'), 2);
  setTimeout(() => console.log('70 ms'), 70);
  busyWait(5);
