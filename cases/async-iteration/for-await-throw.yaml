title: A throw in the loop body waits for the generator's cleanup
hosts: [node, browser]
code: |
  async function* letters() {
    try {
      yield 'a';
    } finally {
      console.log('cleanup');
    }
  }

  (async () => {
    for await (const letter of letters()) throw new Error('at ' + letter);
  })().catch((error) => console.log('caught ' + error.message));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 8; job++) ruler = ruler.then(() => console.log('job ' + job));
