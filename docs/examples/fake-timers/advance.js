'use strict';

const clock = require('./install.js');

// Real I/O can start fake timers after the clock has run out of them.
const advance = () => clock.countTimers() > 0 && clock.runAllAsync();
process.prependListener('beforeExit', advance);
clock.runAllAsync();
