title: An async generator answers its requests in order
hosts: [node, browser]
code: |
  async function* letters() {
    yield 'a';
    yield 'b';
  }

  const iterator = letters();
  iterator.next().then(() => console.log('first next'));
  iterator.return().then(() => console.log('return'));
  iterator.next().then(() => console.log('late next'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 4; job++) ruler = ruler.then(() => console.log('job ' + job));
