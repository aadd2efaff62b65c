// What the objects of `net` and `http` have in common.
'use strict';

const EventEmitter = require('../../lib/events.js');
const wording = require('../../lib/wording.js');

const insides = new WeakMap();

/** The object that does the work behind one that the program sees. */
const insideOf = (object) => insides.get(object) ?? host.unsupported('a socket or message that Node did not make');

const tick = (callback) => require('../process.js').queueTick(callback, host.calling);

/** Names what `work` queues after the method that the program called, for a trace. */
function calling(name, work) {
  const outer = host.calling;
  host.calling ??= `.${name}()`;
  try {
    return work();
  } finally {
    host.calling = outer;
  }
}

/**
 * Guards the class that stands for Node's at `path`. Listening for its `unmodelled` events is
 * unsupported. Its `forwarded` methods and `readable` properties are those of the inside.
 */
function publish(Class, path, { unmodelled, forwarded = [], readable = [] }) {
  const { prototype } = Class;
  for (const name of ['on', 'addListener', 'prependListener']) {
    prototype[name] = function listen(type, listener) {
      if (unmodelled.includes(type)) host.unsupported(`the ${type} event of ${path}`);
      EventEmitter.prototype[name].call(this, type, listener);
      if (name !== 'prependListener') calling(name, () => insideOf(this).listenedFor?.(type));
      return this;
    };
  }
  // Node's own listeners are not among the emitter's.
  for (const name of ['listeners', 'rawListeners', 'eventNames']) {
    prototype[name] = () => host.unsupported(`${path}.${name}`);
  }
  prototype.listenerCount = () => host.unsupported(`${path}.listenerCount`);
  prototype.removeAllListeners = function removeAllListeners(type) {
    if (!['data', 'connection', 'request', 'listening'].includes(type)) host.unsupported(`${path}.removeAllListeners`);
    return EventEmitter.prototype.removeAllListeners.call(this, type);
  };
  for (const name of forwarded) {
    prototype[name] = function forward(...args) {
      return calling(name, () => insideOf(this)[name](...args) ?? this);
    };
  }
  for (const name of readable) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get() {
        return insideOf(this)[name];
      },
      set: function refuse() {
        host.unsupported(`setting ${path}.${name}`);
      },
    });
  }
  host.guard(prototype, path);
  return Class;
}

/** Node's classes also work without `new`. */
const callable = (Class) => new Proxy(Class, { apply: (_, __, args) => new Class(...args) });

const isHeard = (emitter, type) => EventEmitter.prototype.listenerCount.call(emitter, type) > 0;

/** Refuses all options but the `known` ones. */
function checkOptions(options, what, known) {
  const other = Object.keys(options).find((key) => options[key] !== undefined && !known.includes(key));
  if (other) host.unsupported(`the option ${other} of ${what}`);
  return options;
}

const costsPaid = new Set();

/** Node compiles and loads code on first use, which takes up to `ms`. */
function firstUse(what, ms) {
  if (!costsPaid.has(what)) host.slow(ms);
  costsPaid.add(what);
}

/** Before Node 13, a network error's `errno` is its code. */
const errnoOf = (code, number) => (wording.hasNumericErrno ? number : code);

/** An error of the network, which has the keys of `details`. */
function networkError(message, errno, details) {
  return Object.assign(new Error(message), { errno: errnoOf(details.code, errno) }, details);
}

/** Takes a last argument that is a function off `args`. */
const popCallback = (args) => (typeof args[args.length - 1] === 'function' ? args.pop() : undefined);

/** Makes it unsupported to read or assign settings that would go unheeded. */
function refuseSettings({ prototype }, path, names) {
  for (const name of names) {
    const refuse = () => host.unsupported(`${path}.${name}`);
    Object.defineProperty(prototype, name, { get: refuse, set: refuse });
  }
}

module.exports = {
  EventEmitter,
  callable,
  calling,
  checkOptions,
  errnoOf,
  firstUse,
  insideOf,
  insides,
  isHeard,
  networkError,
  popCallback,
  publish,
  refuseSettings,
  tick,
  wording,
};
