title: A request made from an I/O callback needs another turn
hosts: [node]
code: |
  const fs = require('fs');

  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  fs.stat(__filename, () => {
    console.log('first stat');
    fs.stat(__filename, () => console.log('second stat'));
    setImmediate(() => console.log('immediate'));
    busyWait(20);
  });
