title: An async generator catches what throw sends it
hosts: [node, browser]
code: |
  async function* numbers() {
    try {
      yield 1;
    } catch (error) {
      console.log('caught ' + error.message);
      yield 2;
    }
  }

  const iterator = numbers();
  iterator.next().then(() => console.log('first value'));
  iterator.throw(new Error('planned')).then(() => console.log('second value'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 4; job++) ruler = ruler.then(() => console.log('job ' + job));
