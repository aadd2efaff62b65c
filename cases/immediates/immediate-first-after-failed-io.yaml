title: After a failed read, an immediate precedes a timer
source: 浏览器事件循环 Node事件循环详解, setImmediate 和 setTimeout(), 变形
hosts: [node]
code: |
  const fs = require('fs');

  fs.readFile('missing.txt', () => {
    setImmediate(() => console.log('immediate'));
    setTimeout(() => console.log('timer'), 0);
  });
claims:
  - says: Inside an I/O callback, setImmediate always beats setTimeout
    prints: [immediate, timer]
    holds: {node10: always, node20: always}
