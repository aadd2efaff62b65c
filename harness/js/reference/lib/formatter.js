// The formatter of the runtime that the profile stands for. A page formats as Node 20 does.
'use strict';

const { createFormatter } = require('../../format/format.js');

// The rewritten source has a plain function in place of each async generator.
const standsInForGenerator = (value) =>
  typeof value === 'function' && /^[^{]*\{[^{]*'async-generator'\)\.start\(/.test(Function.prototype.toString.call(value));

const formatter = createFormatter({
  major: host.major || 20,
  unsupported: host.unsupported,
  promiseState: host.major ? host.promiseState : undefined,
  isOpaque: (value) => host.isGuarded(value) || standsInForGenerator(value),
});

/** `inspect`, with the options of `util.inspect` and `console.dir`. */
function inspectWith(value, { depth, colors = false, ...others }) {
  if (colors || Object.keys(others).length > 0) host.unsupported('inspecting with options other than depth');
  return formatter.inspect(value, depth === null ? Infinity : depth);
}

module.exports = { ...formatter, inspectWith };
