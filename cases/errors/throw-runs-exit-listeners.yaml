title: A fatal error runs exit listeners but not beforeExit
hosts: [node]
code: |
  process.on('beforeExit', () => console.log('beforeExit'));
  process.on('exit', (code) => console.log('exit ' + code));

  setTimeout(() => {
    process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('then'));
    throw new Error('planned');
  }, 1);
