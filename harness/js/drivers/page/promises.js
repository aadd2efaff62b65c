// Follows a promise of the browser's without adding a step to the program's own chain.
//
// A handler on the promise marks it as handled. So a second promise is rejected in its place, and
// is marked as handled when the program subscribes to the first. Both `await` and `then` read a
// promise's `constructor`, which is how a subscription is noticed.
'use strict';

const { patch, patchAccessor } = require('./patch.js');

const { apply, defineProperty, deleteProperty } = Reflect;
const NativePromise = Promise;
const { then } = Promise.prototype;

/**
 * @param {import('./tracker.js').Tracker} tracker
 * @returns {(value: unknown) => boolean} Counts a promise until it settles, and says if it was one.
 */
function trackPromises(tracker) {
  const followed = new WeakSet();
  const originals = new WeakMap();
  let onlyComparing = null;

  patch(Promise, 'resolve', (call, args) => {
    onlyComparing = args[0];
    try {
      return call(args);
    } finally {
      onlyComparing = null;
    }
  });
  patchAccessor(PromiseRejectionEvent.prototype, 'promise', 'get', (call, args) => {
    const promise = call(args);
    return originals.get(promise) ?? promise;
  });

  function follow(promise) {
    const end = tracker.begin();
    const passOn = (error) => {
      end();
      throw error;
    };
    const standIn = apply(then, promise, [end, passOn]);
    followed.add(promise);
    originals.set(standIn, promise);
    defineProperty(promise, 'constructor', {
      configurable: true,
      get() {
        if (promise !== onlyComparing) {
          deleteProperty(promise, 'constructor');
          apply(then, standIn, [undefined, () => {}]);
        }
        return NativePromise;
      },
    });
  }

  return (value) => {
    if (!(value instanceof NativePromise)) return false;
    if (!followed.has(value)) follow(value);
    return true;
  };
}

module.exports = { trackPromises };
