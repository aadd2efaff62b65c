// A page's timers.
'use strict';

const callbacks = {};
let count = 0;

function start(callback, delay, args, repeats) {
  if (typeof callback !== 'function') host.unsupported('a timer whose callback is no function');
  const run = host.platform.unscheduled(() => callback.apply(host.global, args));
  count += 1;
  callbacks[count] = host.keep(run);
  host.emit('timer', { callback: callbacks[count], delay: Number(delay), repeats, keepsAlive: true });
  return count;
}

function clear(id) {
  if (id in callbacks) host.cancel(callbacks[id]);
}

module.exports = {
  setTimeout: (callback, delay, ...args) => start(callback, delay, args, false),
  setInterval: (callback, delay, ...args) => start(callback, delay, args, true),
  clearTimeout: clear,
  clearInterval: clear,
};
