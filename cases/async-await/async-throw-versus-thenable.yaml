title: An async function that throws, beside one that returns a thenable
about: >-
  A throw rejects the function's promise at once. A returned thenable needs a job to be called.
hosts: [node, browser]
code: |
  async function returnsThenable() {
    return { then: (resolve) => resolve() };
  }
  async function fails() {
    throw new Error('planned');
  }

  returnsThenable().then(() => console.log('fulfilled'));
  fails().catch(() => console.log('rejected'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 3; job++) ruler = ruler.then(() => console.log('job ' + job));
