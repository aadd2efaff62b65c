title: process.exit drops every queue
hosts: [node]
code: |
  process.on('beforeExit', () => console.log('beforeExit'));
  process.on('exit', (code) => {
    console.log('exit ' + code);
    Promise.resolve().then(() => console.log('then from the exit listener'));
  });

  setTimeout(() => {
    process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('then'));
    process.exit(3);
  }, 1);
