title: await of a rejected promise
about: >-
  A rejection takes as many jobs as a fulfilment.
hosts: [node, browser]
code: |
  (async () => {
    try {
      await Promise.reject(new Error('planned'));
    } catch (error) {
      console.log('caught ' + error.message);
    }
  })();

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 4; job++) ruler = ruler.then(() => console.log('job ' + job));
