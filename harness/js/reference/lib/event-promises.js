// `events.once` and `events.on`, which turn events into promises.
'use strict';

const { abortError, signalOf } = require('./errors.js');

/** The listeners of one wait, on emitters and event targets alike. */
class Subscriptions {
  #undo = [];

  add(source, type, listener, once = false) {
    if (typeof source?.on === 'function') {
      source[once ? 'once' : 'on'](type, listener);
      this.#undo.push(() => source.removeListener(type, listener));
    } else if (typeof source?.addEventListener === 'function') {
      source.addEventListener(type, listener, { once });
      this.#undo.push(() => source.removeEventListener(type, listener));
    } else {
      host.unsupported('waiting for an event of what has none');
    }
  }

  /** An emitter's `error` event and an abort both end the wait. */
  addFailures(source, type, signal, fail, once) {
    if (type !== 'error' && typeof source.on === 'function') this.add(source, 'error', fail, once);
    if (signal) this.add(signal, 'abort', () => fail(abortError(signal.reason)), true);
  }

  clear() {
    for (const undo of this.#undo.splice(0)) undo();
  }
}

function liveSignal(options) {
  const signal = host.has('global', 'AbortSignal') ? signalOf(options) : undefined;
  if (signal) host.declineInGap('a signal for an event or a timer');
  if (signal?.aborted) throw abortError(signal.reason);
  return signal;
}

function nextEvent(source, type, options) {
  const signal = liveSignal(options);
  const subscriptions = new Subscriptions();
  return new Promise((resolve, reject) => {
    const finishing = (settle) => (outcome) => {
      subscriptions.clear();
      settle(outcome);
    };
    subscriptions.add(source, type, (...args) => finishing(resolve)(args), true);
    subscriptions.addFailures(source, type, signal, finishing(reject), true);
  });
}

const relayed = async (...args) => nextEvent(...args);
const once = (...args) => (host.follows('events-once', 'AtOnce') ? nextEvent : relayed)(...args);

function on(source, type, options) {
  const signal = liveSignal(options);
  if (Object.keys(options ?? {}).some((key) => key !== 'signal')) host.unsupported('events.on with options');
  const subscriptions = new Subscriptions();
  const events = [];
  const readers = [];
  const failures = [];
  let isClosed = false;

  function close() {
    const end = { value: undefined, done: true };
    subscriptions.clear();
    isClosed = true;
    for (const reader of readers.splice(0)) reader.resolve(end);
    return Promise.resolve(end);
  }

  function fail(error) {
    if (readers.length > 0) readers.shift().reject(error);
    else failures.push(error);
    close();
  }

  function deliver(...value) {
    if (readers.length > 0) readers.shift().resolve({ value, done: false });
    else events.push({ value, done: false });
  }

  subscriptions.add(source, type, deliver);
  subscriptions.addFailures(source, type, signal, fail, false);
  return {
    next() {
      if (events.length > 0) return Promise.resolve(events.shift());
      if (failures.length > 0) return Promise.reject(failures.shift());
      return isClosed ? close() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: close,
    throw: () => host.unsupported('throw() into events.on'),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

module.exports = { on, once };
