title: A throw at the top of an ES module
about: >-
  Promise reactions that are already queued still run. Ticks do not.
hosts: [node]
module: true
code: |
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('then'));
  throw new Error('planned');
