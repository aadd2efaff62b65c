title: A stat overtakes an earlier readFile
about: >-
  Before Node 26, readFile goes to the thread pool four times: to open, measure, read and close.
hosts: [node]
code: |
  const fs = require('fs');

  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  fs.readFile(__filename, () => console.log('readFile'));
  busyWait(30);
  fs.stat(__filename, () => console.log('stat'));
  busyWait(30);
