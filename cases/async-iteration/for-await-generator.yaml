title: for await over an async generator
hosts: [node, browser]
code: |
  async function* letters() {
    yield 'a';
    yield 'b';
  }

  (async () => {
    for await (const letter of letters()) console.log('got ' + letter);
    console.log('loop done');
  })();

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 9; job++) ruler = ruler.then(() => console.log('job ' + job));
