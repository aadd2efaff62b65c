title: Two compressions finish in either order
about: >-
  Each takes several trips to the thread pool.
hosts: [node]
code: |
  const zlib = require('zlib');

  zlib.gzip('first', () => console.log('gzip'));
  zlib.deflate('second', () => console.log('deflate'));
