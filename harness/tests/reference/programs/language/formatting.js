class Point {
  constructor() {
    this.x = 1;
  }
}
class Refusal extends Error {
  constructor(message) {
    super(message);
    this.name = 'Refusal';
  }
}
class ParseError extends Error {}
const cycle = { name: 'cycle' };
cycle.self = cycle;
const count = (length) => Array.from({ length }, (_, index) => index);
const values = [
  [-0, 1n, Symbol('s'), null, undefined, "it's", 'a\nb'],
  { a: { b: { c: { d: 1 } } }, 'a-b': [], [Symbol('k')]: {} },
  [new Point(), Point, () => {}, async function named() {}],
  [new Map([[1, { a: 2 }]]), new Set(['a']), new WeakMap(), /a/g, new Date(0)],
  [new Error('no'), new Refusal('no'), new ParseError('no')],
  Object.assign(new TypeError('no'), { code: 'E' }),
  [{ status: 'fulfilled', value: 1 }, { status: 'rejected', reason: 'a reason that is long' }],
  [1, , , 2],
  count(30),
  count(120),
  count(9).map((index) => `item ${index}`),
  Object.assign(Object.create(null), { a: 1 }),
  (async function* () {})(),
  cycle,
  [Point.prototype, Refusal.prototype.constructor, Object.prototype, { constructor: Point }],
  [new RegExp('a', 'g'), 'A'.toLocaleLowerCase(), new Uint8Array(2)],
  [Promise.resolve({ a: 1 }), new Promise(() => {})],
];
for (const value of values) console.log(value);
console.log('%s %d %i %f %j %O %% %c', 'text', '4', 2.5, '1.5', { a: 1 }, [1], 'color: red', 'rest');
console.log('%s and %s', { a: { b: 1 } }, new Point());
console.log(1, 'a', 'b');
console.group('group');
console.log('one\ntwo');
console.groupEnd();
console.count();
console.count();
console.assert(false, 'not %s', 'so');
