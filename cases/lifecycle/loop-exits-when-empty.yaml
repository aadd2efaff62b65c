title: Node exits once nothing is pending
source: 浏览器事件循环 Node事件循环详解, close callbacks
hosts: [node]
code: |
  const fs = require('fs');

  process.on('exit', (code) => console.log('exit ' + code));
  setTimeout(() => {
    console.log('timer');
    fs.stat(__filename, () => console.log('stat'));
  }, 10);
  console.log('script ends');
claims:
  - says: The process ends by itself after its last timer and I/O request
    prints: [script ends, timer, stat, exit 0]
    holds: {node10: always, node20: always}
