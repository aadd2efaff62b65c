// Replaces built-in functions by ones that call them.
'use strict';

const { apply, defineProperty, getOwnPropertyDescriptor } = Reflect;
const { addEventListener } = EventTarget.prototype;

/**
 * Runs in place of a built-in. `call(args)` is the original, on the same receiver.
 * @typedef {(call: (args: any[]) => any, args: any[], receiver: any) => any} Around
 */

/** A proxy keeps the original's name, length and native source. */
function wrap(original, around) {
  return new Proxy(original, {
    apply: (_, self, args) => around((given) => apply(original, self, given), args, self),
  });
}

/**
 * Wraps a method, where it exists.
 * @param {object | undefined} owner
 * @param {string | symbol} name
 * @param {Around} around
 */
function patch(owner, name, around) {
  const original = owner?.[name];
  if (typeof original === 'function') owner[name] = wrap(original, around);
}

/**
 * Wraps a getter or a setter, where it exists.
 * @param {object | undefined} owner
 * @param {string} name
 * @param {'get' | 'set'} access
 * @param {Around} around
 */
function patchAccessor(owner, name, access, around) {
  const original = owner && getOwnPropertyDescriptor(owner, name)?.[access];
  if (original) defineProperty(owner, name, { [access]: wrap(original, around) });
}

/**
 * Makes a built-in tell `notice` of each call that has returned.
 * @param {(receiver: any, args: any[], result: any) => void} notice
 * @returns {Around}
 */
const noticing = (notice) => (call, args, receiver) => {
  const result = call(args);
  notice(receiver, args, result);
  return result;
};

/**
 * Listens ahead of the program, which therefore cannot stop the event from getting here.
 * @param {EventTarget} target
 * @param {string[]} types
 * @param {(event: any) => void} listener
 */
function listen(target, types, listener) {
  for (const type of types) apply(addEventListener, target, [type, listener, true]);
}

module.exports = { listen, noticing, patch, patchAccessor };
