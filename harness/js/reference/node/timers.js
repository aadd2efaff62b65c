// Node's timers and immediates. The lists and queues are the loop's; these are their handles.
'use strict';

const LONGEST_DELAY = 2 ** 31 - 1;
const PROMISIFY = Symbol.for('nodejs.util.promisify.custom');
const hasPrivateHandles = host.follows('unref-timer-handle', 'Private');
const byNumber = {};
const warned = {};

function checkDelay(delay, wasGiven) {
  const warn = (name, message) => require('./warnings.js').emitWarning(`${delay} ${message}\nTimeout duration was set to 1.`, name);
  if (delay > LONGEST_DELAY) {
    if (host.follows('delay-overflow', 'OneMs')) warn('TimeoutOverflowWarning', 'does not fit into a 32-bit signed integer.');
  } else if (wasGiven && !(delay >= 0) && host.follows('delay-warning', 'Warns')) {
    const [name, message] = delay < 0 ? ['TimeoutNegativeWarning', 'is a negative number.'] : ['TimeoutNaNWarning', 'is not a number.'];
    if (!warned[name]) warn(name, message);
    warned[name] = true;
  }
}

class Timeout {
  #id;
  #number;
  #delay;
  #repeats;
  #keepsAlive = true;
  #isCleared = false;
  #isPrivate = false;
  #hasFired = false;
  #isArmed = false;

  constructor(callback, delay, args, repeats) {
    if (typeof callback !== 'function') throw host.platform.notAFunction('setTimeout', callback);
    this.#delay = delay * 1;
    this.#repeats = repeats;
    checkDelay(this.#delay, delay !== undefined);
    this.#id = host.keep(() => this.#fire(callback, args));
    this.#arm();
  }

  #arm() {
    this.#isArmed = true;
    host.emit('timer', {
      callback: this.#id,
      delay: this.#delay,
      repeats: this.#repeats,
      keepsAlive: this.#keepsAlive,
      isPrivate: this.#isPrivate,
    });
  }

  #fire(callback, args) {
    this.#hasFired = true;
    this.#isArmed = this.#repeats;
    try {
      callback.apply(this, args);
    } finally {
      if (this.#isPrivate && !this.#repeats) this.#isCleared = true;
      if (!this.#isArmed) delete byNumber[this.#number];
      if (!this.#isArmed && host.follows('refresh-revival', 'Unrefd')) this.#keepsAlive = false;
    }
  }

  refresh() {
    if (!this.#isCleared) this.#arm();
    return this;
  }

  ref() {
    if (!this.#keepsAlive) host.emit('ref', { callback: this.#id, keepsAlive: true });
    this.#keepsAlive = true;
    return this;
  }

  unref() {
    if (hasPrivateHandles && !this.#isPrivate && this.#hasFired && !this.#repeats) return this.close();
    this.#isPrivate = hasPrivateHandles;
    this.#keepsAlive = false;
    host.emit('ref', { callback: this.#id, keepsAlive: false });
    return this;
  }

  hasRef() {
    return this.#keepsAlive && (!this.#isCleared || require('../lib/wording.js').closedTimerHasRef);
  }

  close() {
    if (!this.#isCleared) host.cancel(this.#id);
    this.#isCleared = true;
    return this;
  }

  [Symbol.toPrimitive]() {
    if (host.follows('timer-number', 'Lacks')) return '[object Object]';
    // Real numbers depend on what Node has done before.
    this.#number ??= this.#id + 2 + 1000 * host.variant();
    byNumber[this.#number] = this;
    return this.#number;
  }
}

class Immediate {
  #id;
  #isPending = true;
  #keepsAlive = true;

  constructor(callback, args) {
    if (typeof callback !== 'function') throw host.platform.notAFunction('setImmediate', callback);
    this.#id = host.queue('immediate', () => {
      this.#isPending = false;
      callback.apply(this, args);
    });
  }

  #setRef(keepsAlive) {
    this.#keepsAlive = keepsAlive;
    if (this.#isPending) host.emit('ref', { callback: this.#id, keepsAlive });
    return this;
  }

  ref() {
    return this.#setRef(true);
  }

  unref() {
    return this.#setRef(false);
  }

  hasRef() {
    return this.#isPending && this.#keepsAlive;
  }

  static clear(immediate) {
    if (immediate.#isPending) host.cancel(immediate.#id);
    immediate.#isPending = false;
  }
}

for (const { name, prototype } of [Timeout, Immediate]) {
  // As text they are plain objects, unlike most of a runtime's.
  prototype[Symbol.toStringTag] = undefined;
  host.guard(prototype, name);
}

const setTimeout = (callback, delay, ...args) => new Timeout(callback, delay, args, false);
const setInterval = (callback, delay, ...args) => new Timeout(callback, delay, args, true);
const setImmediate = (callback, ...args) => new Immediate(callback, args);

function clearTimeout(timer) {
  if (timer instanceof Timeout) timer.close();
  else if (typeof timer === 'number' || typeof timer === 'string') byNumber[timer]?.close();
}

function clearImmediate(immediate) {
  if (immediate instanceof Immediate) Immediate.clear(immediate);
  else if (immediate) host.unsupported('clearImmediate of something else');
}

if (!host.isInDoubt('Symbol', 'dispose') && Symbol.dispose) {
  Timeout.prototype[Symbol.dispose] = function dispose() {
    clearTimeout(this);
  };
  Immediate.prototype[Symbol.dispose] = function dispose() {
    clearImmediate(this);
  };
}

function promisified(start, name, wrap) {
  const get = () => (host.has('require', 'timers/promises') ? require('./modules.js').load('timers/promises')[name] : wrap);
  Object.defineProperty(start, PROMISIFY, { get });
}
promisified(setTimeout, 'setTimeout', (delay, value) => new Promise((resolve) => setTimeout(resolve, delay, value)));
promisified(setImmediate, 'setImmediate', (value) => new Promise((resolve) => setImmediate(resolve, value)));

module.exports = {
  setTimeout,
  setInterval,
  setImmediate,
  clearTimeout,
  clearInterval: (timer) => clearTimeout(timer),
  clearImmediate,
};
