// Node's `events` module.
'use strict';

const errors = () => require('./errors.js');
const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
const states = new WeakMap();
/** For a trace: where each listener was added. */
const places = new WeakMap();

// Not a class, since programs call it on objects of their own.
function EventEmitter(options) {
  const captures = options?.captureRejections || EventEmitter.captureRejections;
  stateOf(this).captures = Boolean(captures) && host.has('require:events', 'captureRejections');
}

/** Each list of listeners is replaced, never changed, so that `emit` can run through the old one. */
function stateOf(emitter) {
  if (!states.has(emitter)) states.set(emitter, { lists: Object.create(null), warnedOf: new Set() });
  return states.get(emitter);
}

const listOf = (emitter, type) => stateOf(emitter).lists[type] ?? [];
const unwrapped = (listener) => listener.listener ?? listener;

function checkListener(listener) {
  if (typeof listener !== 'function') throw errors().invalidArgType('listener', 'function', listener);
}

function warnOfLeak(emitter, type, count) {
  const { warnedOf, limit = EventEmitter.defaultMaxListeners } = stateOf(emitter);
  if (limit === 0 || count <= limit || warnedOf.has(type)) return;
  warnedOf.add(type);
  const warning = require('./engine-errors.js').withUnknownMessage(new Error());
  process.emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count }));
}

function add(emitter, type, listener, goesFirst) {
  checkListener(listener);
  const { lists } = stateOf(emitter);
  if (lists.newListener) emitter.emit('newListener', type, unwrapped(listener));
  const others = listOf(emitter, type);
  if (host.traces) places.set(listener, host.place());
  lists[type] = goesFirst ? [listener, ...others] : [...others, listener];
  if (others.length > 0) warnOfLeak(emitter, type, others.length + 1);
  return emitter;
}

function onlyOnce(emitter, type, listener) {
  checkListener(listener);
  let hasFired = false;
  const wrapper = (...args) => {
    if (hasFired) return undefined;
    emitter.removeListener(type, wrapper);
    hasFired = true;
    return listener.apply(emitter, args);
  };
  return Object.assign(wrapper, { listener });
}

function unhandled(context) {
  if (context instanceof Error) return context;
  host.declineInGap('an error event that is no Error');
  const text = require('./formatter.js').inspect(context);
  return Object.assign(errors().coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${text})`), { context });
}

function reportRejection(emitter, reason, type, args) {
  if (typeof emitter[captureRejectionSymbol] === 'function') {
    return emitter[captureRejectionSymbol](reason, type, ...args);
  }
  stateOf(emitter).captures = false;
  try {
    emitter.emit('error', reason);
  } finally {
    stateOf(emitter).captures = true;
  }
}

function forget(emitter, type) {
  const { lists, warnedOf } = stateOf(emitter);
  delete lists[type];
  warnedOf.delete(type);
}

const methods = {
  addListener(type, listener) {
    return add(this, type, listener, false);
  },

  prependListener(type, listener) {
    return add(this, type, listener, true);
  },

  once(type, listener) {
    this.on(type, onlyOnce(this, type, listener));
    return this;
  },

  prependOnceListener(type, listener) {
    this.prependListener(type, onlyOnce(this, type, listener));
    return this;
  },

  emit(type, ...args) {
    const state = stateOf(this);
    if (type === 'error' && state.lists[errorMonitor]) this.emit(errorMonitor, ...args);
    const listeners = listOf(this, type);
    if (type === 'error' && listeners.length === 0) throw unhandled(args[0]);
    for (const listener of listeners) {
      if (host.traces) host.noteListener(`${String(type)} listener`, places.get(listener));
      const result = listener.apply(this, args);
      if (state.captures && typeof result?.then === 'function') {
        result.then(undefined, (reason) => process.nextTick(reportRejection, this, reason, type, args));
      }
    }
    return listeners.length > 0;
  },

  removeListener(type, listener) {
    checkListener(listener);
    const { lists } = stateOf(this);
    const listeners = listOf(this, type);
    const at = listeners.map((added) => added === listener || added.listener === listener).lastIndexOf(true);
    if (at < 0) return this;
    if (listeners.length === 1) forget(this, type);
    else lists[type] = listeners.filter((_, index) => index !== at);
    const removed = listeners.length === 1 ? unwrapped(listeners[at]) : listener;
    if (lists.removeListener) this.emit('removeListener', type, removed);
    return this;
  },

  removeAllListeners(...types) {
    const isWatched = Boolean(stateOf(this).lists.removeListener);
    const others = () => this.eventNames().filter((type) => type !== 'removeListener');
    for (const type of types.length > 0 ? [types[0]] : [...others(), 'removeListener']) {
      if (!isWatched) forget(this, type);
      for (const listener of [...listOf(this, type)].reverse()) this.removeListener(type, listener);
    }
    return this;
  },

  listeners(type) {
    return listOf(this, type).map(unwrapped);
  },

  rawListeners(type) {
    return [...listOf(this, type)];
  },

  listenerCount(type, listener) {
    if (listener !== undefined) host.unsupported('listenerCount of one listener');
    return listOf(this, type).length;
  },

  eventNames() {
    return Reflect.ownKeys(stateOf(this).lists);
  },

  setMaxListeners(limit) {
    if (!(typeof limit === 'number' && limit >= 0)) host.unsupported('an invalid number of listeners');
    stateOf(this).limit = limit;
    return this;
  },

  getMaxListeners() {
    return stateOf(this).limit ?? EventEmitter.defaultMaxListeners;
  },
};

Object.assign(EventEmitter.prototype, methods, { on: methods.addListener, off: methods.removeListener });
host.guard(EventEmitter.prototype, 'require:events.prototype');

Object.assign(EventEmitter, {
  EventEmitter,
  captureRejections: false,
  captureRejectionSymbol,
  defaultMaxListeners: 10,
  errorMonitor,
  listenerCount: (emitter, type) => emitter.listenerCount(type),
  once: (...args) => require('./event-promises.js').once(...args),
  on: (...args) => require('./event-promises.js').on(...args),
});

module.exports = host.guard(EventEmitter, 'require:events');
