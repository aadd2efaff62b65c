title: await of an instance of a Promise subclass
about: >-
  Only a promise whose constructor is Promise itself takes the one-job path.
hosts: [node, browser]
code: |
  class Special extends Promise {}

  (async () => {
    await Special.resolve();
    console.log('resumed');
  })();

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 4; job++) ruler = ruler.then(() => console.log('job ' + job));
