title: After a read, an immediate precedes a timer
source: JS 事件循环(Event Loop), nextTick、setImmediate 和 setTimeout
hosts: [node]
code: |
  const fs = require('fs');

  fs.readFile(__filename, () => {
    console.log('read');
    setTimeout(() => console.log('timer'), 0);
    setImmediate(() => console.log('immediate'));
  });
claims:
  - says: The check phase follows the poll phase, so the immediate wins
    prints: [read, immediate, timer]
    holds: {node10: always, node20: always}
