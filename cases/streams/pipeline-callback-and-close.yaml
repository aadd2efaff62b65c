title: The source of a pipeline may close after the destination has finished
about: >-
  Closing the source is one trip to the thread pool, which races the last write.
hosts: [node]
code: |
  const fs = require('fs');
  const { pipeline } = require('stream');

  fs.writeFileSync('in.txt', 'text');
  const source = fs.createReadStream('in.txt').on('close', () => console.log('source closed'));
  const destination = fs.createWriteStream('out.txt').on('finish', () => console.log('finished'));
  pipeline(source, destination, () => console.log('pipeline done'));
