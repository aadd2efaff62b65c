title: All unhandledRejection events precede what their listeners queue
hosts: [node]
code: |
  process.on('unhandledRejection', (name) => {
    console.log('unhandled ' + name);
    Promise.resolve().then(() => console.log('then ' + name));
    process.nextTick(() => console.log('tick ' + name));
  });

  Promise.reject('left');
  Promise.reject('right');
