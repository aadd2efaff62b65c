// Watches Node's timers and immediates through the fields that Node keeps on them, so that no
// function is wrapped and fake timers find the real ones as they are.
'use strict';

const timers = require('timers');
const { members, tell } = require('./controller.js');

/** Before Node 11 a delay keeps its fraction, and each list of timers reads the clock for itself. */
const readsPerList = parseInt(process.versions.node, 10) < 11;

/**
 * The prototype of what `start` makes. Its constructor is cut short, so nothing is started.
 * @param {Function} start
 * @param {string} field One of the first that the constructor sets.
 */
function prototypeOf(start, field) {
  Object.defineProperty(Object.prototype, field, {
    configurable: true,
    set() {
      throw Object.getPrototypeOf(this);
    },
  });
  try {
    return start(() => {}, 1);
  } catch (prototype) {
    return prototype;
  } finally {
    delete Object.prototype[field];
  }
}

/**
 * @param {object} prototype
 * @param {string} field Is kept aside from now on.
 * @param {(owner: any, id: number) => void} onGet
 * @param {(owner: any, id: number, value: any) => void} onSet
 */
function watchField(prototype, field, onGet, onSet) {
  const kept = new WeakMap();
  let count = 0;
  Object.defineProperty(prototype, field, {
    configurable: true,
    get() {
      const { id, value } = kept.get(this) || {};
      if (value) onGet(this, id);
      return value;
    },
    set(value) {
      const { id } = kept.get(this) || { id: ++count };
      kept.set(this, { id, value });
      if (value !== null) onSet(this, id, value);
    },
  });
}

/**
 * @param {(what: string) => string} locate Describes the caller's site.
 * @returns {{isVerbose: boolean}} A switch for telling of each timer and callback.
 */
function watchTimers(locate) {
  const settings = { isVerbose: false };
  watchField(
    prototypeOf(timers.setTimeout, '_idleTimeout'),
    '_idleStart',
    (_, timer) => tell.callback(settings.isVerbose ? members({ timer }) : ''),
    (timer, id, start) => {
      const ms = (readsPerList ? Math.ceil : Math.trunc)(timer._idleTimeout);
      const repeats = Boolean(timer._repeat);
      tell.startTimer(locate(repeats ? 'setInterval' : 'setTimeout'), ms);
      if (settings.isVerbose) tell.timer(members({ id, ms, start, repeats, reads_per_list: readsPerList }));
    },
  );
  watchField(
    prototypeOf(timers.setImmediate, '_idleNext'),
    '_onImmediate',
    () => tell.callback(''),
    () => tell.mark(locate('setImmediate')),
  );
  return settings;
}

module.exports = { watchTimers };
