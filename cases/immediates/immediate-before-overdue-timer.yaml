title: After I/O, an immediate beats even an overdue timer
hosts: [node]
code: |
  const fs = require('fs');

  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  fs.stat(__filename, () => {
    setTimeout(() => console.log('overdue timer'), 1);
    setImmediate(() => console.log('immediate'));
    busyWait(5);
  });
