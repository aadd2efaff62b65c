title: A 2 ms timer set just before a 1 ms timer
about: >-
  On Node, a millisecond that ticks between the calls gives both the same deadline, and the older
  list wins the tie. Chrome's clock is finer.
hosts: [node, browser]
code: |
  setTimeout(() => console.log('2 ms'), 2);
  setTimeout(() => console.log('1 ms'), 1);
