// Node's `timers/promises` module, which is also what `util.promisify` makes of the timer functions.
'use strict';

const timers = require('../node/timers.js');

const errors = () => require('./errors.js');

/** Throws what the returned promise rejects with at once. */
function settingsOf(options, delay) {
  if (delay !== undefined && typeof delay !== 'number' && host.follows('promise-timer-delay', 'Rejects')) {
    throw errors().invalidArgType('delay', 'number', delay);
  }
  if (options === undefined) return { ref: true };
  const signal = errors().signalOf(options);
  const { ref = true } = options;
  if (typeof ref !== 'boolean') throw errors().invalidArgType('options.ref', 'boolean', ref);
  if (signal?.aborted) throw errors().abortError(signal.reason);
  return { signal, ref };
}

// The library shields `finally` from the program with a promise on either side.
function withCleanUp(promise, cleanUp) {
  host.declineInGap('a signal for an event or a timer');
  const relayed = (source) => new Promise((resolve, reject) => source.then(resolve, reject));
  return relayed(relayed(promise).finally(cleanUp));
}

function waitFor(start, clear, options, delay) {
  let signal, ref;
  try {
    ({ signal, ref } = settingsOf(options, delay));
  } catch (error) {
    return Promise.reject(error);
  }
  let cancel;
  const promise = new Promise((resolve, reject) => {
    const timer = start(resolve);
    if (!ref) timer.unref();
    cancel = () => {
      clear(timer);
      reject(errors().abortError(signal.reason));
    };
  });
  if (!signal) return promise;
  signal.addEventListener('abort', cancel);
  return withCleanUp(promise, () => signal.removeEventListener('abort', cancel));
}

function setTimeout(delay, value, options) {
  return waitFor((resolve) => timers.setTimeout(resolve, delay, value), timers.clearTimeout, options, delay);
}

function setImmediate(value, options) {
  return waitFor((resolve) => timers.setImmediate(resolve, value), timers.clearImmediate, options);
}

async function* setInterval(delay, value, options) {
  const { signal, ref } = settingsOf(options, delay);
  let owed = 0;
  let waiter;
  const wake = (outcome) => {
    waiter?.(outcome());
    waiter = undefined;
  };
  const interval = timers.setInterval(() => {
    owed += 1;
    wake(() => undefined);
  }, delay);
  if (!ref) interval.unref();
  const cancel = () => {
    timers.clearInterval(interval);
    wake(() => Promise.reject(errors().abortError(signal.reason)));
  };
  signal?.addEventListener('abort', cancel);
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => (waiter = resolve));
      for (; owed > 0; owed -= 1) yield value;
    }
    throw errors().abortError(signal.reason);
  } finally {
    timers.clearInterval(interval);
    signal?.removeEventListener('abort', cancel);
  }
}

const scheduler = {
  yield: () => setImmediate(),
  wait: (delay, options) => setTimeout(delay, undefined, options),
};

module.exports = host.guard({ setTimeout, setImmediate, setInterval, scheduler }, 'require:timers/promises');
