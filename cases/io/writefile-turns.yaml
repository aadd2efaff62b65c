title: How many turns of the loop writeFile takes
about: >-
  Each turn blocks for long enough to let the thread pool finish.
hosts: [node]
code: |
  let turns = 0;
  let finished = false;

  function turn() {
    if (finished) return console.log(`turns: ${turns}`);
    turns++;
    const end = Date.now() + 25;
    while (Date.now() < end);
    setImmediate(turn);
  }

  setImmediate(() => {
    require('fs').writeFile('note.txt', 'text', () => {
      finished = true;
    });
    turn();
  });
