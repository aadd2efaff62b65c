title: A tick that a rejectionHandled listener queues
hosts: [node]
code: |
  process.on('unhandledRejection', () => {});
  process.on('rejectionHandled', () => process.nextTick(() => console.log('tick')));

  const late = Promise.reject(new Error('planned'));
  setImmediate(() => {
    late.catch(() => {});
    setImmediate(() => console.log('immediate'));
  });
