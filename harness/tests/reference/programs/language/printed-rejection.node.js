// Looking at a rejected promise does not handle it.
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
process.on('rejectionHandled', () => console.log('handled'));
const rejected = Promise.reject(1);
console.log(rejected);
setImmediate(() => console.log(rejected));
