title: await of a promise that settles two jobs later
about: >-
  On Node 10, one of the two extra jobs overlaps with the wait.
hosts: [node, browser]
code: |
  const later = Promise.resolve()
    .then(() => {})
    .then(() => {});

  (async () => {
    await later;
    console.log('resumed');
  })();

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 5; job++) ruler = ruler.then(() => console.log('job ' + job));
