// `error.stack`, with its first line as in V8, and the settings that shape it.
//
// Its frames are made up, and differ between the two variants. The console drops them, as the harness
// drops real frames, and printing them in any other form is unsupported.
'use strict';

const { hide } = require('./errors.js');

let limit = 10;

function stackOf(error) {
  const places = host.variant() === 0 ? [''] : Array.from({ length: 10 }, (_, at) => `/case/${host.fileName}:${at + 7}:9`);
  return Error.prototype.toString.call(error) + places.map((place) => `\n    at __loopdiff (${place})`).join('');
}

exports.stack = {
  get(error) {
    if (!host.isError(error)) return undefined;
    return stackOf(error);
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
    get: () => stackOf(object),
    set(value) {
      hide(object, 'stack', value);
    },
    configurable: true,
  });
};

exports.searched = (value) =>
  typeof value === 'string' && value.includes('__loopdiff') && !host.isInPackage() ? host.unsupported('searching a stack trace') : value;
