title: Node 10 can miss the tick that a fractional timer waits for
about: >-
  Node 10 polls the clock through a timer's last fraction of a millisecond. If the tick comes between
  two of its readings, it finds the timer not due and yet no time left, and waits another millisecond.
hosts: [node]
code: |
  console.log('start');
  setTimeout(() => console.log('1.9 ms'), 1.9);
  setTimeout(() => {
    console.log('1 ms');
    setTimeout(() => console.log('1 ms more'), 1);
  }, 1);
