const cleared = setTimeout(() => console.log('cleared by its number'), 1);
clearTimeout(+cleared);
const interval = setInterval(function (first, second) {
  console.log(this === interval, first, second);
  interval.close();
}, 5, 'one', 'two');
if (Symbol.dispose) setImmediate(() => console.log('disposed'))[Symbol.dispose]();
for (const start of [setTimeout, setInterval, setImmediate, process.nextTick]) {
  try {
    start('no function');
  } catch (error) {
    console.log(error.code, error.message);
  }
}
process.on('warning', (warning) => console.log(warning.name, warning.message));
process.emitWarning('own', 'OwnWarning');
