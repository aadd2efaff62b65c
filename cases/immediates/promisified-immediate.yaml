title: The reaction to a promisified immediate
about: >-
  It runs with the microtasks after its immediate, which on Node 10 is after the whole batch.
hosts: [node]
code: |
  const { promisify } = require('util');

  promisify(setImmediate)().then(() => console.log('promised immediate'));
  setImmediate(() => console.log('plain immediate'));
