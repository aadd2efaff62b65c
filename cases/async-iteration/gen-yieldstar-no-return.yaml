title: Returning from a yield* whose iterator has no return method
hosts: [node, browser]
code: |
  const endless = {
    [Symbol.asyncIterator]: () => ({ next: async () => ({ done: false }) }),
  };

  async function* outer() {
    yield* endless;
  }

  const items = outer();
  items.next().then(() => {
    items.return().then(() => console.log('returned'));
    let jobs = Promise.resolve();
    for (let job = 1; job <= 6; job++) jobs = jobs.then(() => console.log(`job ${job}`));
  });
