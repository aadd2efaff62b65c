title: Advancing a mock clock twice fires only the first of two sleeps
about: >-
  The second timer is started by a promise job, which runs after both calls.
hosts: [node]
code: |
  const { mock } = require('node:test');
  mock.timers.enable({ apis: ['setTimeout'] });
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  async function retry() {
    console.log('attempt 1');
    await sleep(20);
    console.log('attempt 2');
    await sleep(20);
    console.log('attempt 3');
  }
  retry().then(() => console.log('gave up'));
  mock.timers.tick(20);
  mock.timers.tick(20);
  console.log('clock advanced by 40');
