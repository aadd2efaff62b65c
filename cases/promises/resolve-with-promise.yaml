title: Resolving a promise with another promise
about: >-
  Adopting a promise costs two extra jobs, whether an executor or a reaction supplies it.
hosts: [node, browser]
code: |
  new Promise((resolve) => resolve(Promise.resolve())).then(() =>
    console.log('adopted by an executor'),
  );
  Promise.resolve()
    .then(() => Promise.resolve())
    .then(() => console.log('adopted by a reaction'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 5; job++) ruler = ruler.then(() => console.log('job ' + job));
