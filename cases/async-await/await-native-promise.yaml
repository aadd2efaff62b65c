title: await of a settled promise
about: >-
  Node 10 and 11 wrap the promise in a new one, which takes three jobs. Later engines take one.
hosts: [node, browser]
code: |
  (async () => {
    await Promise.resolve();
    console.log('resumed');
  })();

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 4; job++) ruler = ruler.then(() => console.log('job ' + job));
