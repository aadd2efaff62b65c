title: Promise.race picks the first settled member in the list
hosts: [node, browser]
code: |
  const never = new Promise(() => {});

  Promise.race([never, Promise.resolve('promise'), 'value']).then((winner) =>
    console.log(winner + ' wins'),
  );

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 3; job++) ruler = ruler.then(() => console.log('job ' + job));
