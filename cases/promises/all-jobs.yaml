title: When Promise.all settles
about: >-
  An empty list is settled at once. Otherwise it takes one job more than its slowest member.
hosts: [node, browser]
code: |
  const thenable = { then: (resolve) => resolve(3) };

  Promise.all([1, Promise.resolve(2), thenable]).then(() => console.log('with a thenable'));
  Promise.all([]).then(() => console.log('empty'));
  Promise.all([Promise.reject(new Error('planned'))]).catch(() => console.log('rejected'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 4; job++) ruler = ruler.then(() => console.log('job ' + job));
