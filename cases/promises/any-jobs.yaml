title: When Promise.any settles
about: >-
  Node has it from version 15.
hosts: [node, browser]
code: |
  const failure = () => Promise.reject(new Error('planned'));

  if (Promise.any) {
    Promise.any([failure(), 2]).then(() => console.log('one fulfilled'));
    Promise.any([failure()]).catch(() => console.log('all rejected'));
    Promise.any([]).catch(() => console.log('empty'));
  } else {
    console.log('there is no Promise.any');
  }

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 3; job++) ruler = ruler.then(() => console.log('job ' + job));
