process.stdout.write('one ');
console.log('line', process.env.NOTHING, process.env.HOME);
process.nextTick(() => process.stdout.write('two\nlines, the last without an end'));
