title: await of a thenable
about: >-
  One job calls its then method, and a second resumes the function.
hosts: [node, browser]
code: |
  const thenable = {
    then(resolve) {
      console.log('then method called');
      resolve();
    },
  };

  (async () => {
    await thenable;
    console.log('resumed');
  })();

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 3; job++) ruler = ruler.then(() => console.log('job ' + job));
