title: An async generator that yields plain values
about: >-
  Each yield awaits its operand. Node 10 and 11 also await the implicit return at the end.
hosts: [node, browser]
code: |
  async function* numbers() {
    yield 1;
    console.log('generator resumed');
    yield 2;
  }

  const iterator = numbers();
  iterator.next().then(() => console.log('first value'));
  iterator.next().then(() => console.log('second value'));
  iterator.next().then(() => console.log('done'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 5; job++) ruler = ruler.then(() => console.log('job ' + job));
