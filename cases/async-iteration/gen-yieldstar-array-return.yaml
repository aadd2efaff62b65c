title: return during yield* of an array
hosts: [node, browser]
code: |
  async function* outer() {
    yield* [1, 2];
  }

  const iterator = outer();
  iterator.next().then(() => console.log('value'));
  iterator.return(3).then(() => console.log('returned'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 9; job++) ruler = ruler.then(() => console.log('job ' + job));
