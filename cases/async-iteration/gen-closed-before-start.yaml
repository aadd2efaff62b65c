title: return and throw on an async generator that has not started
hosts: [node, browser]
code: |
  async function* numbers() {
    yield 1;
  }

  numbers()
    .return(1)
    .then(() => console.log('returned a value'));
  numbers()
    .return(Promise.resolve(1))
    .then(() => console.log('returned a promise'));
  numbers()
    .throw(new Error('planned'))
    .catch(() => console.log('threw'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 5; job++) ruler = ruler.then(() => console.log('job ' + job));
