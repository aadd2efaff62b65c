title: A due timer and its microtasks precede a finished read
source: JS 事件循环(Event Loop), 事件循环各阶段
about: >-
  The reactions print to stderr, so the case also shows that the two streams keep their order.
hosts: [node]
code: |
  const fs = require('fs');

  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  function report(name) {
    console.log(name);
    Promise.resolve().then(() => console.error(name + ' then 1'));
    Promise.resolve().then(() => console.error(name + ' then 2'));
  }

  fs.readFile(__filename, () => report('read'));
  setTimeout(() => report('timer'), 0);
  busyWait(1000);
claims:
  - says: The timers phase and its microtasks finish before the poll phase starts
    prints: [timer, timer then 1, timer then 2, read, read then 1, read then 2]
    holds: {node10: always, node20: always}
