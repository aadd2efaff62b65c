title: A job waits for a free thread
about: >-
  With two threads the third call cannot start until one of the others has finished, so it is never
  first.
hosts: [node]
reference: false
code: |
  process.env.UV_THREADPOOL_SIZE = 2;
  const fs = require('fs');

  for (const name of ['a', 'b', 'c']) fs.stat('.', () => console.log(name));
