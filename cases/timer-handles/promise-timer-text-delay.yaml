title: A promised timer with a delay that is text
hosts: [node]
code: |
  require('util')
    .promisify(setTimeout)('1')
    .then(
      () => console.log('fired'),
      (error) => console.log(error.code),
    );
