title: When Promise.allSettled settles
about: >-
  Node has it from version 12.
hosts: [node, browser]
code: |
  if (Promise.allSettled) {
    Promise.allSettled([1, Promise.reject(new Error('planned'))]).then(() =>
      console.log('two members'),
    );
    Promise.allSettled([]).then(() => console.log('empty'));
  } else {
    console.log('there is no Promise.allSettled');
  }

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 3; job++) ruler = ruler.then(() => console.log('job ' + job));
