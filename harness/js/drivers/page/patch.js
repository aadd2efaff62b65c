// Replaces built-in functions by ones that call them.
'use strict';

const { apply, defineProperty, getOwnPropertyDescriptor } = Reflect;
const { addEventListener } = EventTarget.prototype;

/** Makes a method, where it exists, `around(call, args, self)`; `call(args)` is the original. */
function patch(owner, name, around) {
  const original = owner?.[name];
  if (typeof original !== 'function') return;
  owner[name] = new Proxy(original, {
    apply: (_, self, args) => around((given) => apply(original, self, given), args, self),
  });
}

/** Calls `notice(self)` whenever a property is read (`get`) or written (`set`). */
function spy(owner, name, access, notice) {
  const original = owner && getOwnPropertyDescriptor(owner, name)?.[access];
  if (!original) return;
  defineProperty(owner, name, {
    [access](...args) {
      notice(this);
      return apply(original, this, args);
    },
  });
}

/** Listens ahead of the program, which therefore cannot stop the event from getting here. */
function listen(target, types, listener) {
  for (const type of types) apply(addEventListener, target, [type, listener, true]);
}

module.exports = { listen, patch, spy };
