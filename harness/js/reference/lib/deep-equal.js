// Deep equality, as `assert` defines it, for trees of plain data.
'use strict';

const kindOf = (value) => Object.prototype.toString.call(value).slice(8, -1);
const isComposite = (value) => typeof value === 'object' && value !== null;
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);
const keysOf = (object, isStrict) =>
  isStrict ? Reflect.ownKeys(object).filter((key) => isEnumerable(object, key)) : Object.keys(object);

function isLooselyEqual(a, b) {
  const areNaN = Number.isNaN(a) && Number.isNaN(b);
  if (areNaN) host.declineInGap('loose equality of NaN');
  // eslint-disable-next-line eqeqeq
  return a == b || areNaN;
}

function isDeepEqual(a, b, isStrict, parents = []) {
  if (!isComposite(a) && !isComposite(b)) return isStrict ? Object.is(a, b) : isLooselyEqual(a, b);
  if (a === b) return true;
  if (kindOf(a) !== kindOf(b) || !isComposite(a) || !isComposite(b)) return false;
  if (isStrict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  if (parents.includes(a) || !['Object', 'Array', 'Uint8Array'].includes(kindOf(a))) {
    host.unsupported(`deep comparison of ${parents.includes(a) ? 'a cycle' : `a ${kindOf(a)}`}`);
  }
  if (Array.isArray(a) && a.length !== b.length) return false;
  const keys = keysOf(a, isStrict);
  const matches = (key) => isEnumerable(b, key) && isDeepEqual(a[key], b[key], isStrict, [...parents, a]);
  return keys.length === keysOf(b, isStrict).length && keys.every(matches);
}

module.exports = { isDeepEqual, isLooselyEqual };
