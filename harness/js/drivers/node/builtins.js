// Lets a preload act when Node loads one of its own modules, and watch calls, without loading or
// changing anything that the program could notice.
'use strict';

const listeners = [];

// Node adds to this list for each module, and a new index is looked up in the prototype first.
Object.setPrototypeOf(
  process.moduleLoadList,
  new Proxy(Array.prototype, {
    set(target, key, value, list) {
      const isSet = Reflect.set(target, key, value, list);
      const words = String(value).split(' ');
      if (words[0] === 'NativeModule') listeners.forEach((listener) => listener(words[1]));
      return isSet;
    },
  }),
);

/** @param {(name: string) => void} listener Hears of each module that is loaded from now on. */
function onLoad(listener) {
  listeners.push(listener);
}

/**
 * @param {string} name A public module.
 * @param {(exports: any) => void} patch Gets the module before the program does.
 */
function whenLoaded(name, patch) {
  // Before Node 12 a module is listed before it has run, so it cannot be patched then.
  const isListedEarly = parseInt(process.versions.node, 10) < 12;
  if (process.moduleLoadList.includes(`NativeModule ${name}`) || isListedEarly) {
    if (require('module').builtinModules.includes(name)) patch(require(name));
  } else {
    onLoad((loaded) => loaded === name && patch(require(name)));
  }
}

/**
 * Replaces a method, wherever in the chain of prototypes it is, by one that looks the same.
 * @param {any} object
 * @param {string} name
 * @param {(call: () => any, args: any[], self: any) => any} around Runs in its place.
 */
function intercept(object, name, around) {
  let owner = object;
  while (owner && !Object.prototype.hasOwnProperty.call(owner, name)) owner = Object.getPrototypeOf(owner);
  const property = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (!property || typeof property.value !== 'function' || !(property.writable || property.configurable)) return;
  const value = new Proxy(property.value, {
    apply: (method, self, args) => around(() => Reflect.apply(method, self, args), args, self),
    construct: (method, args, target) => around(() => Reflect.construct(method, args, target), args),
  });
  Object.defineProperty(owner, name, { value });
}

/**
 * @param {any} object
 * @param {string[]} names Its methods.
 * @param {() => void} listener Runs before each call of one.
 */
function beforeCalls(object, names, listener) {
  for (const name of names) intercept(object, name, (call) => (listener(), call()));
}

module.exports = { beforeCalls, intercept, onLoad, whenLoaded };
