title: yield* of an array in an async generator
hosts: [node, browser]
code: |
  async function* outer() {
    yield* [1];
    console.log('outer resumed');
  }

  const iterator = outer();
  iterator.next().then(() => console.log('value'));
  iterator.next().then(() => console.log('done'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 9; job++) ruler = ruler.then(() => console.log('job ' + job));
