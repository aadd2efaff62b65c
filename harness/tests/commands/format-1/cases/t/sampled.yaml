title: A stream that the reference does not model
hosts: node
mask: ['\d+ bytes']
code: |
  const stream = new (require('stream').PassThrough)();
  stream.on('data', (chunk) => console.log(chunk.length, 'bytes')).on('end', () => console.log('end'));
  stream.end('text');
