const local = 'local';
console.log(eval('local + 1'), eval(2), new Function('a', 'b', 'return a + b')(1, 2));
Function('return async () => { await Promise.resolve(); console.log("awaited"); }')()();
Promise.resolve()
  .then(() => console.log('first job'))
  .then(() => console.log('second job'));
const sources = [
  'a?.b', 'a ?? b', 'a ||= b', '1_0', '/a/d', '/a/v', '(class { x = 1 })', '(class { #m() {} })',
  '(class { static {} })', '(class { #x; m() { #x in this; } })', '{ using a = b; }', '@a class A {}', 'let a; let a;',
];
for (const source of sources) {
  try {
    Function(source);
  } catch (error) {
    console.log(source, error.name);
  }
}
for (const name of ['allSettled', 'any', 'withResolvers', 'try']) console.log(name, typeof Promise[name]);
console.log(typeof [].flat, typeof [].at, typeof globalThis, typeof Object.groupBy, typeof Iterator);
