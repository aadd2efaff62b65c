title: File callbacks run in the poll phase
source: JS 事件循环(Event Loop), 事件循环各阶段
about: >-
  The poll phase that finds the finished request also runs its callback, ahead of that turn's
  immediates.
hosts: [node]
code: |
  const fs = require('fs');

  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setImmediate(() => console.log('immediate'));
  fs.stat(__filename, () => console.log('stat'));
  busyWait(30);
claims:
  - says: Most callbacks, other than timers, immediates and close events, wait for the pending phase
    prints: [immediate, stat]
    holds: {node10: never, node20: never}
