console.log(/^\(?-?\d+/.test('1'), /[(?i]/.test('i'));
async function* items() {}
console.log(items.constructor.name, items[Symbol.toStringTag], typeof (function* () {})().flatMap);
console.log('😀'.slice(0, 1));
console.log('    at foo (bar.js:1:2)');
console.log((0, eval)('typeof items'));
const start = Date.now();
while (Date.now() - start < 20) {}
console.log(Date.now() - start >= 20);
Promise.reject();
