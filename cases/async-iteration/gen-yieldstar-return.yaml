title: return travels through yield* to the inner generator
hosts: [node, browser]
code: |
  async function* inner() {
    try {
      yield 1;
    } finally {
      console.log('inner cleanup');
    }
  }
  async function* outer() {
    yield* inner();
  }

  const iterator = outer();
  iterator.next().then(() => console.log('value'));
  iterator.return(2).then(() => console.log('returned'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 9; job++) ruler = ruler.then(() => console.log('job ' + job));
