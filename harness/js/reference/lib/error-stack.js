// `error.stack`, with its first line as in V8, and the settings that shape it.
//
// One frame stands for all. The console drops it, as the harness drops real frames, and printing
// it in any other form is unsupported.
'use strict';

const { hide } = require('./errors.js');

let limit = 10;

exports.stack = {
  get(error) {
    if (!host.isError(error)) return undefined;
    return `${Error.prototype.toString.call(error)}\n    at __loopdiff ()`;
  },
  set: (error, value) => hide(error, 'stack', value),
};

exports.stackTraceLimit = {
  get: () => limit,
  set(_, value) {
    limit = typeof value === 'number' && value >= 1 ? value : host.unsupported('an Error.stackTraceLimit below 1');
  },
};

exports.prepareStackTrace = {
  get: () => (host.has('Error', 'prepareStackTrace') ? require('./packages.js').unmodelled('Error.prepareStackTrace') : undefined),
  set: (_, value) => value === undefined || host.unsupported('Error.prepareStackTrace'),
};

exports.capture = (object) => {
  if (host.isError(object)) return;
  Object.defineProperty(object, 'stack', {
    get: () => `${Error.prototype.toString.call(object)}\n    at __loopdiff ()`,
    set(value) {
      hide(object, 'stack', value);
    },
    configurable: true,
  });
};

exports.searched = (value) =>
  typeof value === 'string' && value.includes('__loopdiff') ? host.unsupported('searching a stack trace') : value;
