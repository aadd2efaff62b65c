title: A rejection listener that throws, with another rejection waiting
hosts: [node]
code: |
  process.on('uncaughtException', () => console.log('handler'));
  process.on('unhandledRejection', (reason) => {
    console.log(`unhandled ${reason}`);
    if (reason === 'first') throw new Error('planned');
  });

  Promise.reject('first');
  Promise.reject('second');
