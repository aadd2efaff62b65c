title: A handled throw in a tick after the main script
hosts: [node]
code: |
  process.on('uncaughtException', () => console.log('handler'));

  setImmediate(() => console.log('first immediate'));
  setImmediate(() => console.log('second immediate'));
  Promise.resolve().then(() => console.log('then'));
  process.nextTick(() => {
    throw new Error('planned');
  });
  process.nextTick(() => console.log('later tick'));
