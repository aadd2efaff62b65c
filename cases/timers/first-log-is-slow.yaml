title: The first console.log can take long enough to reorder timers
about: >-
  Node sets up stdout on first use, which takes several milliseconds.
hosts: [node, browser]
code: |
  setTimeout(() => console.log('5 ms'), 5);
  console.log('first line');
  setTimeout(() => console.log('0 ms'), 0);
