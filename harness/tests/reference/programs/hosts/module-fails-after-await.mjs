await 0;
let jobs = Promise.resolve();
for (let job = 1; job < 12; job++) jobs = jobs.then(() => console.log('job ' + job));
throw new Error('after the await');
