// `queueMicrotask`.
'use strict';

let hasWarned = !host.isNode || host.follows('queue-microtask-warning', 'Silent');

function queueMicrotask(callback) {
  if (typeof callback !== 'function') throw host.platform.notAFunction('queueMicrotask', callback);
  const job = host.followsContinuations ? require('./continuations.js').bind('queueMicrotask', callback) : callback;
  host.natives.queueMicrotask(() => job());
}

Object.defineProperty(exports, 'queueMicrotask', {
  configurable: true,
  get() {
    if (!hasWarned) {
      hasWarned = true;
      require('../node/warnings.js').emitWarning('queueMicrotask() is experimental.', 'ExperimentalWarning');
    }
    return queueMicrotask;
  },
  set(value) {
    Object.defineProperty(this, 'queueMicrotask', { value, writable: true, configurable: true });
  },
});
