// The source's async generator functions run as plain ones. This gives them their class back, and
// refuses what would show the rest.
'use strict';

const nativeClass = Object.getPrototypeOf(async function* () {});
const isStandIn = (value) =>
  typeof value === 'function' && !host.isProxy(value) && /^[^{]*\{[^{]*'async-generator'\)\.start\(/.test(host.natives.sourceOf.call(value));

for (const key of ['constructor', Symbol.toStringTag]) {
  const usual = Function.prototype[key];
  Object.defineProperty(Function.prototype, key, {
    get() {
      return isStandIn(this) ? nativeClass[key] : usual;
    },
    set(value) {
      Object.defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
    },
    configurable: true,
  });
}

function prototypeOf(native, _, [value]) {
  if (isStandIn(value)) return nativeClass;
  const isShown = require('./async-generator.js').isAsyncGenerator(value) && host.isCalledByProgram();
  return isShown ? host.unsupported('the prototype of an async generator') : native(value);
}
host.intercept(Object, ['getPrototypeOf'], prototypeOf);
host.intercept(Reflect, ['getPrototypeOf'], prototypeOf);

/** Lets through any function but a stand-in, for a use that would show its `prototype`. */
const unlessStandIn = (value) => (isStandIn(value) ? host.unsupported('the prototype of an async generator') : value);

module.exports = { isStandIn, unlessStandIn };
