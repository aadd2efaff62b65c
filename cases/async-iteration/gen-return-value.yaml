title: The ways in which an async generator can end
about: >-
  A return with an operand awaits it, even undefined. A bare return does not.
hosts: [node, browser]
code: |
  async function* returnsValue() {
    return 1;
  }
  async function* returnsPromise() {
    return Promise.resolve(1);
  }
  async function* returnsUndefined() {
    return undefined;
  }
  async function* returnsNothing() {
    return;
  }
  async function* fallsOffTheEnd() {}

  for (const generator of [
    returnsValue,
    returnsPromise,
    returnsUndefined,
    returnsNothing,
    fallsOffTheEnd,
  ]) {
    generator()
      .next()
      .then(() => console.log(generator.name));
  }

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 5; job++) ruler = ruler.then(() => console.log('job ' + job));
