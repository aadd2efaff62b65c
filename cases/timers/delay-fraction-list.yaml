title: Fractional delays
about: >-
  Node 10 keeps a list for each exact delay. The others drop the fraction.
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => console.log('first 1.9 ms'), 1.9);
  setTimeout(() => console.log('1.1 ms'), 1.1);
  setTimeout(() => console.log('second 1.9 ms'), 1.9);
  busyWait(5);
