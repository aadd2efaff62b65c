process.on('exit', () => {
  throw new Error('in the listener');
});
process.exit(3);
