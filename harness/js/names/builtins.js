// Evaluates to the names of the ECMAScript built-ins that the running engine has, by dotted path.
(function () {
  'use strict';
  const root = new Function('return this')();
  const owners = `AggregateError Array ArrayBuffer Atomics BigInt Boolean DataView Date Error Function
    Iterator JSON Map Math Number Object Promise Reflect RegExp Set SharedArrayBuffer String Symbol
    Uint8Array Uint8Array.__proto__ WeakMap WeakSet`.split(/\s+/);
  const found = { global: Object.getOwnPropertyNames(root) };
  for (const path of owners.concat(owners.map((owner) => `${owner}.prototype`))) {
    const object = path.split('.').reduce((parent, key) => parent && parent[key], root);
    if (object) found[path] = Object.getOwnPropertyNames(object);
  }
  // Before `Iterator` was a global, its prototype was there all the same.
  found['Iterator.prototype'] = Object.getOwnPropertyNames(Object.getPrototypeOf(Object.getPrototypeOf([].keys())));
  return found;
})();
