// Node's `util` module.
'use strict';

const { coded, expectFunction, hide } = require('./errors.js');

const formatter = () => require('./formatter.js');
const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

function promisify(original) {
  expectFunction('original', original);
  const custom = original[PROMISIFIED];
  if (custom) return hide(custom, PROMISIFIED, custom);
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      const result = original.call(this, ...args, (error, value) => (error ? reject(error) : resolve(value)));
      if (result instanceof Promise && host.follows('promisify-warning', 'Warns')) {
        const mistake = 'Calling promisify on a function that returns a Promise is likely a mistake.';
        process.emitWarning(mistake, 'DeprecationWarning', 'DEP0174');
      }
    });
  }
  hide(promisified, PROMISIFIED, promisified);
  return Object.defineProperties(promisified, host.natives.getOwnPropertyDescriptors(original));
}
promisify.custom = PROMISIFIED;

function asError(reason) {
  if (reason) return reason;
  return Object.assign(coded(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value'), { reason });
}

function callbackify(original) {
  expectFunction('original', original);
  return function (...args) {
    const callback = args.pop();
    expectFunction('last argument', callback);
    const soon = (...outcome) => process.nextTick(() => callback.apply(this, outcome));
    original.apply(this, args).then(
      (value) => soon(null, value),
      (reason) => soon(asError(reason)),
    );
  };
}

function inherits(Class, Parent) {
  if (!Class?.prototype || !Parent?.prototype) host.unsupported('util.inherits of what is no class');
  hide(Class, 'super_', Parent);
  if (require('./wording.js').listsSuper) Object.defineProperty(Class, 'super_', { enumerable: true });
  Object.setPrototypeOf(Class.prototype, Parent.prototype);
}

function deprecate(original, message, code) {
  let hasWarned = false;
  return function (...args) {
    if (!hasWarned) process.emitWarning(message, 'DeprecationWarning', code);
    hasWarned = true;
    return original.apply(this, args);
  };
}

function inspect(value, options = {}) {
  if (Object(options) !== options) host.unsupported('util.inspect with positional options');
  return formatter().inspectWith(value, options);
}
inspect.custom = Symbol.for('nodejs.util.inspect.custom');

const types = {
  isPromise: (value) => value instanceof Promise,
  isAsyncFunction: (value) => typeof value === 'function' && value[Symbol.toStringTag] === 'AsyncFunction',
};

module.exports = host.guard(
  {
    callbackify,
    deprecate,
    format: (...args) => formatter().format(args),
    inherits,
    inspect,
    isDeepStrictEqual: (a, b) => require('./deep-equal.js').isDeepEqual(a, b, true),
    promisify,
    types: host.guard(types, 'require:util.types'),
  },
  'require:util',
);
