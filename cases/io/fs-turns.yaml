title: How many turns of the loop a file operation takes
about: >-
  Each turn blocks for long enough to let the thread pool finish, so the counts are the smallest
  possible.
hosts: [node]
code: |
  const fs = require('fs');

  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  const operations = [
    ['stat', (done) => fs.stat(__filename, done)],
    ['readFile of a missing file', (done) => fs.readFile('missing.txt', done)],
    ['readFile', (done) => fs.readFile(__filename, done)],
    ['promises.readFile', (done) => fs.promises.readFile(__filename).then(done)],
  ];

  function measure([[name, start], ...rest]) {
    let turns = 0;
    let finished = false;

    function turn() {
      if (finished) {
        console.log(`${name}: ${turns}`);
        if (rest.length > 0) measure(rest);
      } else {
        turns++;
        busyWait(25);
        setImmediate(turn);
      }
    }

    start(() => {
      finished = true;
    });
    turn();
  }

  setImmediate(measure, operations);
