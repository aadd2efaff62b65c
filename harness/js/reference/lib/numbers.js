// Arithmetic whose last digit the standard leaves to the engine.
'use strict';

const ROUNDED = 'acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 pow sin sinh tan tanh';

const { Math } = host.natives;

/** The last digit differs between the two variants, unless the result has so few that it is exact. */
function rounded(result) {
  const isExact = typeof result !== 'number' || Number.isSafeInteger(result) || Math.fround(result) === result;
  return isExact ? result : result * (1 + host.variant() * Number.EPSILON);
}
host.intercept(Math, ROUNDED.split(' '), (native, _, args) => rounded(native(...args)));

// A package may make up names by chance. It gets the least numbers rising, or the greatest falling.
let drawn = 0;
function random() {
  if (!host.isInPackage()) host.unsupported('Math.random');
  drawn += 1e-6;
  return host.variant() === 0 ? drawn : 1 - drawn;
}
Object.defineProperty(Math, 'random', { value: random, writable: true, configurable: true });

function inOtherBase(native, number, args) {
  const digits = Reflect.apply(native, number, args);
  if (!host.isInPackage()) host.unsupported(`a fraction in base ${args[0]}`);
  return digits + host.variant();
}

module.exports = { Math, inOtherBase, rounded };
