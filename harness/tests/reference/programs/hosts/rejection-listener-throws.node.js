process.on('uncaughtException', () => console.log('handled'));
process.on('unhandledRejection', (reason) => {
  console.log('unhandled ' + reason);
  process.nextTick(() => console.log('tick'));
  throw new Error('in the listener');
});
Promise.reject(1);
Promise.reject(2);
setImmediate(() => console.log('immediate'));
