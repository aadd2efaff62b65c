title: A slow I/O callback makes a timer late
source: 浏览器事件循环 Node事件循环详解, fs和setTimeout的关系
hosts: [node]
code: |
  const fs = require('fs');

  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  const start = Date.now();
  let wasRead = false;

  setTimeout(() => {
    const waited = Date.now() - start;
    console.log('read callback ran first: ' + wasRead);
    console.log('timer was late: ' + (wasRead && waited > 15));
  }, 10);

  fs.readFile('missing.txt', () => {
    wasRead = true;
    busyWait(20);
  });
claims:
  - says: The read ends first, and its 20 ms callback holds up the 10 ms timer
    prints:
      - 'read callback ran first: true'
      - 'timer was late: true'
    holds: {node10: always, node20: always}
