// Node's `perf_hooks` module.
'use strict';

const { performance } = require('../web/clocks.js');

module.exports = host.guard({ performance }, 'require:perf_hooks');
