'use strict';

const { install } = require('@sinonjs/fake-timers');

// The clocks stay real, because some cases busy-wait on them.
const toFake = ['Timeout', 'Interval', 'Immediate'].flatMap((name) => [`set${name}`, `clear${name}`]);
module.exports = install({ toFake });
