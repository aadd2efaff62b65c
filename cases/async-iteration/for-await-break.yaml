title: break closes an async generator before the loop ends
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
    for await (const letter of letters()) {
      console.log('got ' + letter);
      break;
    }
    console.log('loop done');
  })();

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 7; job++) ruler = ruler.then(() => console.log('job ' + job));
