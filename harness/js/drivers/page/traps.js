// Stops a light page at the program's first use of anything but the language and the event loop.
//
// Following the whole platform costs several times what a page does, so the harness first tries
// without it. What is not known to be harmless is trapped, whatever a browser adds in future.
'use strict';

const { LOOP_EVENTS, platformNames } = require('./globals.js');
const { listen, patch } = require('./patch.js');

const { defineProperty, deleteProperty, getPrototypeOf, setPrototypeOf } = Reflect;

/** The rest of `performance` tells a swapped document from one that was loaded. */
const CLOCK = ['mark', 'measure', 'now', 'timeOrigin'];

/** @param {() => void} onTrap */
function trapPlatform(onTrap) {
  function trap() {
    onTrap();
    throw new Error('this page is being replaced');
  }

  const [listed, unlisted] = [true, false].map((enumerable) => {
    return { get: trap, set: trap, configurable: true, enumerable };
  });
  // Deleting first spares the browser from building each interface, as it would to replace it.
  function replace(owner, names) {
    const keys = new Set(Object.keys(owner));
    for (const name of names) {
      if (deleteProperty(owner, name))
        defineProperty(owner, name, keys.has(name) ? listed : unlisted);
    }
  }

  replace(self, platformNames());
  const timing = getPrototypeOf(performance);
  replace(
    timing,
    Object.keys(timing).filter((name) => !CLOCK.includes(name)),
  );
  // `document` itself cannot be replaced, but all that it offers is inherited.
  setPrototypeOf(document, new Proxy({}, new Proxy({}, { get: () => trap })));
  patch(EventTarget.prototype, 'addEventListener', (call, args, target) => {
    if ((target ?? window) === window && !LOOP_EVENTS.includes(args[0])) trap();
    return call(args);
  });
  // The server's policy reports every load, which is the only trace that `import()` leaves.
  listen(self, ['securitypolicyviolation'], onTrap);
}

module.exports = { trapPlatform };
