'use strict';

require('./install.js').runAllAsync();
