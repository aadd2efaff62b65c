const assert = require('assert');
const path = require('path');
const util = require('util');

let jobs = 0;
(function count() {
  if (++jobs < 30) Promise.resolve().then(count);
})();
const log = (...values) => console.log(`${jobs}`, ...values);
const attempt = (action) => {
  try {
    action();
    log('passed');
  } catch (error) {
    log(error.name, error.code, error instanceof assert.AssertionError);
  }
};

attempt(() => assert.deepStrictEqual({ a: [1, NaN] }, { a: [1, NaN] }));
attempt(() => assert.deepStrictEqual([1], ['1']));
attempt(() => assert.deepEqual([1], ['1']));
attempt(() => assert.strict.equal(1, '1'));
attempt(() => assert(0));
attempt(() => assert.throws(() => assert.fail('mine'), /mine/));
attempt(() => assert.throws(() => setTimeout('text'), TypeError));
try {
  assert.equal(1, 2, 'my message');
} catch (error) {
  log(error);
}
assert.rejects(Promise.reject(new TypeError('no')), TypeError).then(() => log('rejects'));
assert.doesNotReject(async () => {}).then(() => log('does not reject'));

util.promisify((value, done) => done(null, value))('promisified').then(log);
util.callbackify(async () => 'callbackified')(log);
util.callbackify(() => Promise.reject(null))((error) => log(error.code, error.reason));
log(util.format('%s:%d', 'a', 1), util.inspect({ a: { b: {} } }, { depth: 0 }));

console.trace('traced %s', 'here');

const bytes = Buffer.concat([Buffer.from('hé'), Buffer.alloc(2, 33)]);
log(bytes, `${bytes}`, bytes.length, bytes.slice(0, 1).toString('hex'), JSON.stringify(bytes), Buffer.isBuffer(bytes));
for (const name of ['a/./b/../c.txt', '/../a/', '', '..', '.rc', '/']) {
  log(path.join(name, '..'), path.resolve('/x', name), path.basename(name), path.dirname(name), path.extname(name));
}

setImmediate(async () => {
  log(await util.promisify(setTimeout)(1, 'slept'), await util.promisify(setImmediate)('next turn'));
  if (typeof AbortController === 'undefined') return;
  const timers = require('timers/promises');
  const stop = new AbortController();
  for await (const value of timers.setInterval(1, 'interval')) {
    log(value);
    break;
  }
  jobs = 0;
  (function count() {
    if (++jobs < 30) Promise.resolve().then(count);
  })();
  timers.setTimeout(1000, 0, { signal: stop.signal }).catch((error) => log(error.name, error.code));
  stop.abort();
  if (typeof structuredClone === 'function') log(structuredClone({ list: [new Map([[1, new Set([2])]])] }));
});
