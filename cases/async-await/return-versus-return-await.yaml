title: Returning a value, a promise and an awaited promise
about: >-
  The caller hears of them after one, three and two jobs. On Node 10, return await takes four and
  comes last.
hosts: [node, browser]
code: |
  async function returnsValue() {
    return 1;
  }
  async function returnsPromise() {
    return Promise.resolve(1);
  }
  async function returnsAwaited() {
    return await Promise.resolve(1);
  }

  returnsValue().then(() => console.log('value'));
  returnsPromise().then(() => console.log('promise'));
  returnsAwaited().then(() => console.log('awaited promise'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 5; job++) ruler = ruler.then(() => console.log('job ' + job));
