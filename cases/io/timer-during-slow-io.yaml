title: A 5 ms timer against a file read
source: 浏览器事件循环 Node事件循环详解, fs和setTimeout的关系, 变形题
about: >-
  The article supposes that the read takes 9 ms. Its file does not exist, so the read fails after
  one trip to the thread pool, which races the timer.
hosts: [node]
code: |
  const fs = require('fs');

  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  let fired = false;

  setTimeout(() => {
    fired = true;
  }, 5);

  fs.readFile('missing.pdf', () => {
    busyWait(20);
    console.log('timer fired before the read ended: ' + fired);
  });
claims:
  - says: The timer fires while the file is still being read
    prints:
      - 'timer fired before the read ended: true'
    holds: {node10: sometimes, node20: sometimes}
