title: for await over an iterator written by hand
hosts: [node, browser]
code: |
  let count = 0;
  const counter = {
    [Symbol.asyncIterator]: () => counter,
    next: () => Promise.resolve({ value: ++count, done: count > 2 }),
  };

  (async () => {
    for await (const number of counter) console.log('got ' + number);
    console.log('loop done');
  })();

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 9; job++) ruler = ruler.then(() => console.log('job ' + job));
