title: await of a value that is not a promise
about: >-
  It takes one job on every engine.
hosts: [node, browser]
code: |
  (async () => {
    await 'text';
    console.log('resumed');
  })();

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 2; job++) ruler = ruler.then(() => console.log('job ' + job));
