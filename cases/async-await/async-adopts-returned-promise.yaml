title: An async function does not hand back the promise that it returns
source: 事件循环Event Loop, async 做一件什么事情
about: >-
  The caller gets a new promise, which follows the returned one two jobs later.
hosts: [node, browser]
code: |
  const original = Promise.resolve();
  const result = (async () => original)();

  console.log('same promise: ' + (result === original));
  result.then(() => console.log('result settled'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 3; job++) ruler = ruler.then(() => console.log('job ' + job));
claims:
  - says: An async function that returns a promise gives its caller that promise
    prints:
      - 'same promise: true'
      - result settled
      - job 1
      - job 2
      - job 3
    holds: {node10: never, node20: never, chrome: never}
