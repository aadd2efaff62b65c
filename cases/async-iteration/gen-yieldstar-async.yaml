title: yield* of another async generator
about: >-
  The first value takes five jobs on Node 10 and 11, four on Node 12 to 18, and three from Node
  20.
hosts: [node, browser]
code: |
  async function* inner() {
    yield 1;
  }
  async function* outer() {
    yield* inner();
    console.log('outer resumed');
  }

  const iterator = outer();
  iterator.next().then(() => console.log('value'));
  iterator.next().then(() => console.log('done'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 9; job++) ruler = ruler.then(() => console.log('job ' + job));
