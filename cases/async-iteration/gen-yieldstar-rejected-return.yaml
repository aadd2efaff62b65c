title: Returning a rejected promise into a yield*
about: >-
  The standard throws the reason into the inner iterator. Newer V8 asks it for its next value.
hosts: [node, browser]
code: |
  const answer = (name) => async () => {
    console.log(name);
    return { done: false };
  };
  const inner = { next: answer('next'), throw: answer('throw'), return: answer('return') };

  async function* outer() {
    yield* { [Symbol.asyncIterator]: () => inner };
  }

  const items = outer();
  items.next().then(() => items.return(Promise.reject(new Error('planned'))));
