title: Two file requests and an immediate can finish in any order
hosts: [node]
code: |
  const fs = require('fs');

  fs.stat(__filename, () => console.log('first stat'));
  fs.stat(__filename, () => console.log('second stat'));
  setImmediate(() => console.log('immediate'));
