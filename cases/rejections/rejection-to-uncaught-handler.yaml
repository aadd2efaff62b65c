title: An unhandled rejection reaches the uncaughtException handler
about: >-
  That is so from Node 15. Earlier versions only warn.
hosts: [node]
code: |
  process.on('uncaughtException', (error, origin) => console.log(`${origin}: ${error.message}`));

  Promise.reject(new Error('first'));
  Promise.reject(new Error('second'));
  setImmediate(() => console.log('still alive'));
