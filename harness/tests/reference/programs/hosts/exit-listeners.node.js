let hasThrown = false;
process.on('uncaughtException', (error) => console.log('handled ' + error.message));
process.on('beforeExit', () => {
  process.nextTick(() => console.log('tick'));
  if (hasThrown) return;
  hasThrown = true;
  throw new Error('in beforeExit');
});
process.on('exit', (code) => {
  console.log('exit', code);
  Promise.resolve().then(() => {
    process.exitCode = 5;
  });
});
