title: await of a native promise whose then() is replaced
about: >-
  Node 10 and 11 call the replacement. Later engines never look at it.
hosts: [node, browser]
code: |
  const promise = Promise.resolve();
  promise.then = function (...reactions) {
    console.log('replacement called');
    return Promise.prototype.then.apply(this, reactions);
  };

  (async () => {
    await promise;
    console.log('resumed');
  })();

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 4; job++) ruler = ruler.then(() => console.log('job ' + job));
