// Arithmetic whose last digit the standard leaves to the engine.
'use strict';

const ROUNDED = 'acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 pow sin sinh tan tanh';

// The last digit varies with the salt, so that an output which shows it is noticed.
let wobble;
for (const name of ROUNDED.split(' ')) {
  const native = Math[name];
  Math[name] = (...args) => {
    const result = native(...args);
    if (Number.isSafeInteger(result)) return result;
    wobble ??= 1 + host.salt() * Number.EPSILON;
    return result * wobble;
  };
}

const { toString } = Number.prototype;
Number.prototype.toString = function (radix = 10) {
  const isExact = [2, 4, 8, 10, 16, 32].includes(Number(radix)) || Number.isSafeInteger(Number(this));
  return isExact ? toString.call(this, radix) : host.unsupported(`a fraction in base ${radix}`);
};
