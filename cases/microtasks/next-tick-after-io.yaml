title: Ticks run before the loop moves on from an I/O callback
source: 浏览器事件循环 Node事件循环详解, process.nextTick
hosts: [node]
code: |
  const fs = require('fs');

  fs.readFile(__filename, () => {
    setTimeout(() => console.log('timer'), 0);
    setImmediate(() => {
      console.log('immediate');
      process.nextTick(() => console.log('tick from immediate'));
    });
    process.nextTick(() => console.log('first tick'));
    process.nextTick(() => console.log('second tick'));
  });
claims:
  - says: Ticks run on the way from one phase to the next
    prints: [first tick, second tick, immediate, tick from immediate, timer]
    holds: {node10: always, node20: always}
