// Arithmetic whose last digit the standard leaves to the engine.
'use strict';

const ROUNDED = 'acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 pow sin sinh tan tanh';

// The last digit varies with the salt, so that an output which shows it is noticed.
const { Math } = host.natives;
let wobble;
host.intercept(Math, ROUNDED.split(' '), (native, _, args) => {
  const result = native(...args);
  if (Number.isSafeInteger(result)) return result;
  wobble ??= 1 + host.salt() * Number.EPSILON;
  return result * wobble;
});

// A package may make up names by chance. It gets the least numbers rising, or the greatest falling.
let drawn = 0;
function random() {
  if (!host.isInPackage()) host.unsupported('Math.random');
  drawn += 1e-6;
  return host.salt() === 0 ? drawn : 1 - drawn;
}
Object.defineProperty(Math, 'random', { value: random, writable: true, configurable: true });

function inOtherBase(native, number, args) {
  const digits = Reflect.apply(native, number, args);
  if (!host.isInPackage()) host.unsupported(`a fraction in base ${args[0]}`);
  return digits + host.salt();
}

module.exports = { Math, inOtherBase };
