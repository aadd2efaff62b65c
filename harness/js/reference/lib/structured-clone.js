// The copy that `structuredClone` and `postMessage` make of plain data.
'use strict';

const ERRORS = { EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

function refuse() {
  // Node 10 to 16 have no DOMException for programs to see, and each runtime words it differently.
  host.declineInGap('a value that cannot be cloned');
  throw require('./engine-errors.js').withUnknownMessage(new DOMException('', 'DataCloneError'));
}

/** A copy without what `value` holds; nothing if that is all there is to copy. */
function shellOf(value) {
  if (host.isGuarded(value)) host.unsupported("cloning one of the runtime's objects");
  if (Array.isArray(value)) return new Array(value.length);
  if (value instanceof Promise || value instanceof WeakMap || value instanceof WeakSet) refuse();
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (value instanceof RegExp) return new RegExp(value);
  if (value instanceof Error && !('cause' in value)) {
    host.declineInGap('cloning an error');
    return new (ERRORS[value.name] ?? Error)(value.message);
  }
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (kind === 'Date') return new Date(value.getTime());
  return kind === 'Object' ? {} : host.unsupported(`cloning a ${kind}`);
}

function clone(value, copies) {
  if (typeof value === 'function' || typeof value === 'symbol') refuse();
  if (Object(value) !== value) return value;
  if (copies.has(value)) return copies.get(value);
  const copy = shellOf(value);
  copies.set(value, copy);
  if (copy instanceof Map) {
    for (const [key, item] of value) copy.set(clone(key, copies), clone(item, copies));
  } else if (copy instanceof Set) {
    for (const item of value) copy.add(clone(item, copies));
  } else if (Array.isArray(copy) || Object.getPrototypeOf(copy) === Object.prototype) {
    for (const key of Object.keys(value)) copy[key] = clone(value[key], copies);
  }
  return copy;
}

function structuredClone(value, options) {
  if (options?.transfer?.length > 0) host.unsupported('transferring objects');
  return clone(value, new Map());
}

module.exports = { structuredClone };
