title: Promise jobs run before the failure of a module is reported
hosts: [node]
module: true
code: |
  let jobs = Promise.resolve();
  for (let job = 1; job <= 10; job++) jobs = jobs.then(() => console.log(`job ${job}`));

  throw new Error('planned');
