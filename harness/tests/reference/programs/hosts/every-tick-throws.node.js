process.on('uncaughtException', () => {});
setTimeout(() => console.log('timer'), 1);
setImmediate(() => console.log('immediate'));
for (const tick of [1, 2, 3, 4, 5]) {
  process.nextTick(() => {
    console.log('tick ' + tick);
    throw new Error('in a tick');
  });
}
