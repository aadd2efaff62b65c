// The formatter of the runtime that the profile stands for. A page formats as Node 20 does.
'use strict';

const { createFormatter } = require('../../format/format.js');

module.exports = createFormatter({
  major: host.major || 20,
  unsupported: host.unsupported,
  promiseState: host.promiseState,
  isOpaque: host.isGuarded,
});
