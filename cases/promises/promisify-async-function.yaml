title: Promisifying a function that already returns a promise
hosts: [node]
code: |
  const promisified = require('util').promisify(async (callback) => callback(null, 'done'));
  promisified().then((value) => console.log(value));
