title: A delay that overflows 32 bits
about: >-
  Node warns and waits 1 ms. Chrome keeps the low 32 bits, which here leaves 100 ms.
hosts: [node, browser]
code: |
  setTimeout(() => console.log('2^32 + 100 ms'), 2 ** 32 + 100);
  setTimeout(() => console.log('50 ms'), 50);
