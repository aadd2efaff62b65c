title: return waits for an async generator's finally block
hosts: [node, browser]
code: |
  async function* numbers() {
    try {
      yield 1;
    } finally {
      console.log('cleanup starts');
      await null;
      console.log('cleanup ends');
    }
  }

  const iterator = numbers();
  iterator.next().then(() => console.log('value'));
  iterator.return(2).then(() => console.log('returned'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 5; job++) ruler = ruler.then(() => console.log('job ' + job));
