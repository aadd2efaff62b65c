title: An immediate set by a timer precedes a timer set there, however slow the callback
about: >-
  A busy-wait alone does not update the loop's clock.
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
  }, 1);
