title: Ticks and microtasks run after each I/O callback
hosts: [node]
code: |
  const fs = require('fs');

  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  let finished = 0;

  function onStat() {
    const number = ++finished;
    console.log('stat ' + number);
    process.nextTick(() => console.log('tick ' + number));
    Promise.resolve().then(() => console.log('then ' + number));
  }

  fs.stat(__filename, onStat);
  fs.stat(__filename, onStat);
  busyWait(20);
