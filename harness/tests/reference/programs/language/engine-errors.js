const attempt = (action) => {
  try {
    action();
  } catch (error) {
    console.log(`${error}`, error instanceof Error);
  }
};
const object = { inner: {}, list: [1] };
const constant = 1;
attempt(() => missing);
attempt(() => object.absent());
attempt(() => console.log('é', object.inner.absent(1, constant)));
attempt(() => object.list[0]());
attempt(() => constant());
attempt(() => Promise.resolve().then(() => object).absent(() => constant));
attempt(() => [1, 2].absent());
attempt(() => object.absent.name);
attempt(() => (null.name = 1));
attempt(() => (constant = 2));
attempt(() => late);
attempt(() => new Array(-1));
for (const text of ['', 'bad', 'invalid json', '{bad json}', "{ 'a': 1 }", '<html>']) attempt(() => JSON.parse(text));
attempt(function endless() {
  endless();
});
attempt(() => {
  throw new TypeError('not a function');
});
attempt(() => {
  throw new (class extends RangeError {})(`${constant} is not initialized`);
});
const early = new TypeError('made before it is thrown');
attempt(() => {
  try {
    object.absent();
  } finally {
    attempt(() => {
      throw early;
    });
  }
});
const late = 1;
const cycle = Promise.resolve().then(() => cycle);
cycle.catch((error) => console.log(error.message));
if (Promise.any) Promise.any([]).catch((error) => console.log(error));
console.log(new Error('with a stack').stack, 'and after it');
console.log(new RangeError('first line').stack.split('\n')[0]);
