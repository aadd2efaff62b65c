// Mends the language's built-ins in which QuickJS differs from V8, or which could show what the
// reference lacks. It runs in every execution, so it leaves the work to files that load when needed.
'use strict';

const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf } = Object;
const { apply } = Reflect;
const typedArray = getPrototypeOf(Uint8Array.prototype);
const lib = (name) => require(`./lib/${name}.js`);
const isObject = (value) => (typeof value === 'object' && value !== null) || typeof value === 'function';

/** Has `around(native, receiver, args)` called in place of each of these methods. */
function intercept(owner, names, around) {
  for (const name of names) {
    const native = owner[name];
    const { [name]: method } = {
      [name](...args) {
        return around(native, this, args);
      },
    };
    owner[name] = defineProperty(method, 'length', { value: native.length });
  }
}
host.intercept = intercept;

// One call of these can take as long as many turns of a loop.
function scanning(native, receiver, args) {
  if (typeof receiver !== 'string' || receiver.length > 4096) host.scan(receiver);
  return apply(native, receiver, args);
}
intercept(Array.prototype, ['indexOf', 'lastIndexOf', 'includes', 'fill', 'join', 'reverse', 'shift', 'unshift', 'splice', 'copyWithin'], scanning);
intercept(typedArray, ['indexOf', 'includes', 'fill', 'reverse', 'set'], scanning);
intercept(String.prototype, ['indexOf', 'lastIndexOf', 'includes'], scanning);

const sorting = (native, receiver, args) => lib('sort').sort(native, receiver, args);
intercept(Array.prototype, ['sort', 'toSorted'], sorting);
intercept(typedArray, ['sort', 'toSorted'], sorting);

intercept(Number.prototype, ['toString'], (native, number, args) => {
  const isExact = typeof args[0] !== 'number' || [2, 4, 8, 10, 16, 32].includes(args[0]) || Number.isSafeInteger(+number);
  return isExact ? apply(native, number, args) : lib('numbers').inOtherBase(native, number, args);
});

intercept(String.prototype, ['toLocaleLowerCase', 'toLocaleUpperCase'], (native, text, args) =>
  args[0] === undefined ? apply(native, text, args) : host.unsupported('the letter case of a locale'));

intercept(JSON, ['parse'], (native, receiver, args) => {
  try {
    return apply(native, receiver, args);
  } catch (error) {
    throw lib('json-parse').reworded(error, args[0]);
  }
});
intercept(Array, ['fromAsync'], (_, receiver, args) => apply(lib('array-from-async').fromAsync, receiver, args));
intercept(Promise, ['any'], (native, receiver, args) => lib('promise-any') && apply(native, receiver, args));

const listing = (isOpaque) => (native, receiver, args) =>
  isObject(args[0]) && isOpaque(args[0]) ? lib('reflection').list(native, args[0]) : apply(native, receiver, args);
const hasHiddenNames = (value) => typeof value === 'function' || host.isError(value) || host.isGuarded(value);
intercept(Object, ['keys', 'values', 'entries'], listing(host.isGuarded));
intercept(Object, ['getOwnPropertyNames', 'getOwnPropertyDescriptors'], listing(hasHiddenNames));
intercept(Reflect, ['ownKeys'], listing(hasHiddenNames));
intercept(Object, ['assign'], (native, receiver, args) => {
  for (let at = 1; at < args.length; at++) if (isObject(args[at]) && host.isGuarded(args[at])) lib('reflection').enumerated(args[at]);
  return apply(native, receiver, args);
});

function lookingUp(native, receiver, args, object = args[0], key = args[1]) {
  if (isObject(object) && host.pathOf(object) !== undefined) lib('reflection').reveal(object, key);
  return apply(native, receiver, args);
}
intercept(Object, ['getOwnPropertyDescriptor', 'hasOwn'], lookingUp);
intercept(Reflect, ['getOwnPropertyDescriptor'], lookingUp);
intercept(Object.prototype, ['hasOwnProperty'], (native, receiver, args) => lookingUp(native, receiver, args, receiver ?? null, args[0] ?? null));

/** Makes a property unsupported to read. Assigning to it replaces it. */
host.trap = (owner, name, label) =>
  defineProperty(owner, name, {
    get: () => lib('packages').unmodelled(label),
    set(value) {
      defineProperty(this, name, { value, writable: true, configurable: true });
    },
    configurable: true,
  });
host.trap(Function.prototype, 'caller', "a function's caller");

Error.prepareStackTrace = host.onError;
if (host.traces) Error.stackTraceLimit = 64;
host.natives.stackOf = getOwnPropertyDescriptor(Error.prototype, 'stack').get;
for (const [owner, name] of [[Error.prototype, 'stack'], [Error, 'stackTraceLimit'], [Error, 'prepareStackTrace']]) {
  defineProperty(owner, name, {
    get() {
      return lib('error-stack')[name].get(this);
    },
    set(value) {
      lib('error-stack')[name].set(this, value);
    },
    configurable: true,
  });
}
intercept(Error, ['captureStackTrace'], (_, __, [object]) => lib('error-stack').capture(object));
