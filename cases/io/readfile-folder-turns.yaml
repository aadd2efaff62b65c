title: How many turns of the loop readFile takes to refuse a folder
about: >-
  Each turn blocks for long enough to let the thread pool finish.
hosts: [node]
code: |
  let turns = 0;
  let failure;

  function turn() {
    if (failure) return console.log(`${failure.code} after ${turns}`);
    turns++;
    const end = Date.now() + 25;
    while (Date.now() < end);
    setImmediate(turn);
  }

  setImmediate(() => {
    require('fs').readFile('.', (error) => {
      failure = error;
    });
    turn();
  });
