title: for await over a value and a promise in an array
hosts: [node, browser]
code: |
  (async () => {
    for await (const item of ['value', Promise.resolve('promise')]) console.log(item);
    console.log('loop done');
  })();

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 11; job++) ruler = ruler.then(() => console.log('job ' + job));
