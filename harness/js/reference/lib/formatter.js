// The formatter of the runtime that the profile stands for. A page formats as Node 20 does.
'use strict';

const { createFormatter } = require('../../format/format.js');

/** Whether a function stands in for an async generator, or for one of the runtime's own. */
function isStandIn(value) {
  const source = host.natives.sourceOf.call(value);
  if (source.includes('[native code]')) return !/^(?:$|bound |(?:Array|Function|Object|Promise|\w*Error)$)/.test(value.name);
  return source.includes('__loopdiff') && require('./async-generator-functions.js').isStandIn(value);
}

const formatter = createFormatter({
  major: require('./wording.js').consoleMajor,
  listsErrors: !host.isNode || host.says('an aggregate error prints its errors'),
  declineInGap: host.declineInGap,
  unsupported: host.unsupported,
  // A real page cannot look into a promise, so its reference does not either.
  promiseState: host.isNode ? host.promiseState : undefined,
  isProxy: host.isProxy,
  isOpaque: (value) => host.isGuarded(value) || (typeof value === 'function' && isStandIn(value)),
});

/** `inspect`, with the options of `util.inspect` and `console.dir`. */
function inspectWith(value, { depth, colors = false, ...others }) {
  if (colors || Object.keys(others).length > 0) host.unsupported('inspecting with options other than depth');
  return formatter.inspect(value, depth === null ? Infinity : depth);
}

/** Errors of whose message only the first line is known. */
const firstLines = new WeakMap();

const describeThrown = (value) => firstLines.get(value) ?? formatter.describeThrown(value);

module.exports = { ...formatter, describeThrown, firstLines, inspectWith };
