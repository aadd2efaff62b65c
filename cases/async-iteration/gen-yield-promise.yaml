title: An async generator that yields a promise
hosts: [node, browser]
code: |
  async function* numbers() {
    yield Promise.resolve(1);
    console.log('generator resumed');
  }

  const iterator = numbers();
  iterator.next().then(() => console.log('value'));
  iterator.next().then(() => console.log('done'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 6; job++) ruler = ruler.then(() => console.log('job ' + job));
