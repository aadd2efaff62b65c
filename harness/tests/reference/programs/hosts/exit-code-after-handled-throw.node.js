process.exitCode = 4;
process.on('uncaughtException', () => console.log('handler'));
process.on('exit', () => {
  Promise.resolve().then(() => console.log('job'));
  throw new Error('in the listener');
});
