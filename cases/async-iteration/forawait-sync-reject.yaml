title: A rejected item from a plain generator
about: >-
  Newer engines close the generator. Older ones leave it suspended, so its cleanup never runs.
hosts: [node, browser]
code: |
  function* items() {
    try {
      yield Promise.reject(new Error('planned'));
    } finally {
      console.log('cleanup');
    }
  }

  (async () => {
    try {
      for await (const item of items()) console.log(item);
    } catch (error) {
      console.log('caught ' + error.message);
    }
  })();

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 6; job++) ruler = ruler.then(() => console.log('job ' + job));
