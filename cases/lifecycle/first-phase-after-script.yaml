title: The loop starts with the timers phase
source: JS 事件循环(Event Loop), 事件循环各阶段
about: >-
  All three callbacks are ready when the script ends, so they run in the order of their phases.
hosts: [node]
code: |
  const fs = require('fs');

  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  fs.stat(__filename, () => console.log('stat'));
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('timer'), 1);
  busyWait(30);
claims:
  - says: After the script, the loop enters the poll phase first
    prints: [stat, immediate, timer]
    holds: {node10: never, node20: never}
