// The formatter of the runtime that the profile stands for. A page formats as Node 20 does.
'use strict';

const { createFormatter } = require('../../format/format.js');

const proxies = new WeakSet();

/** Whether a function stands in for an async generator, or for one of the runtime's own. */
function isStandIn(value) {
  const source = Function.prototype.toString.call(value);
  if (source.includes('[native code]')) return !/^(?:$|bound |(?:Array|Function|Object|Promise|\w*Error)$)/.test(value.name);
  return /^[^{]*\{[^{]*'async-generator'\)\.start\(/.test(source);
}

const formatter = createFormatter({
  major: host.major || 20,
  unsupported: host.unsupported,
  // A real page cannot look into a promise, so its reference does not either.
  promiseState: host.major ? host.promiseState : undefined,
  isOpaque: (value) => proxies.has(value) || host.isGuarded(value) || (typeof value === 'function' && isStandIn(value)),
});

/** `inspect`, with the options of `util.inspect` and `console.dir`. */
function inspectWith(value, { depth, colors = false, ...others }) {
  if (colors || Object.keys(others).length > 0) host.unsupported('inspecting with options other than depth');
  return formatter.inspect(value, depth === null ? Infinity : depth);
}

module.exports = { ...formatter, inspectWith, proxies };
