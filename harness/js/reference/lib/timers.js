// Node's `timers` module.
'use strict';

const { setTimeout, clearTimeout, setInterval, clearInterval, setImmediate, clearImmediate } = require('../node/timers.js');

module.exports = host.guard(
  {
    setTimeout,
    clearTimeout,
    setInterval,
    clearInterval,
    setImmediate,
    clearImmediate,
    get promises() {
      return require('./timers-promises.js');
    },
  },
  'require:timers',
);
