title: Only promise reactions run after an exit listener
hosts: [node]
code: |
  process.on('exit', () => {
    Promise.resolve().then(() => console.log('then'));
    process.nextTick(() => console.log('tick'));
    setImmediate(() => console.log('immediate'));
    setTimeout(() => console.log('timer'), 0);
    console.log('exit');
  });
