title: A handled throw in an exit listener cancels process.exit, and exit is emitted again
hosts: [node]
code: |
  process.on('uncaughtException', () => console.log('handler'));
  process.once('exit', () => {
    console.log('first exit');
    process.once('exit', () => console.log('second exit'));
    throw new Error('planned');
  });
  setImmediate(() => process.exit());
