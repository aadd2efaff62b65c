title: finally passes the result on three jobs later
hosts: [node, browser]
code: |
  Promise.resolve()
    .finally(() => console.log('finally after fulfilment'))
    .then(() => console.log('then'));
  Promise.reject(new Error('planned'))
    .finally(() => console.log('finally after rejection'))
    .catch(() => console.log('catch'));

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 5; job++) ruler = ruler.then(() => console.log('job ' + job));
