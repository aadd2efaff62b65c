// Preloaded into each Node process and worker of a run that is under control.
'use strict';

require('./control/index.js').begin(process.env.LOOPDIFF_CONTROL);
