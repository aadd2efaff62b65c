// The errors that Node's library throws, as this version words them.
'use strict';

const inspect = (value) => require('./formatter.js').inspect(value);

function hide(object, key, value) {
  return Object.defineProperty(object, key, { value, writable: true, configurable: true, enumerable: false });
}

/** An error that names its code when printed. Node 10 and 11 keep the code in its name. */
function coded(Class, code, message) {
  const error = new Class(message);
  const title = `${error.name} [${code}]`;
  if (host.major < 12) return hide(hide(error, 'name', title), 'code', code);
  hide(error, 'toString', () => `${title}: ${error.message}`);
  hide(error, 'stack', `${error}\n    at __loopdiff ()`);
  error.code = code;
  return error;
}

function received(value) {
  host.declineInGap('the message for a bad argument');
  if (host.major < 12) return `type ${typeof value}`;
  if (value === undefined || value === null) return `${value}`;
  if (typeof value === 'function' && value.name) return `function ${value.name}`;
  if (typeof value === 'object' && value.constructor?.name) return `an instance of ${value.constructor.name}`;
  const text = inspect(value);
  if (Object(value) === value || text.length > 25 || text.includes('\\')) {
    host.unsupported('the error for an unusual argument');
  }
  return `type ${typeof value} (${text})`;
}

/** `expected` is a type such as `function`, or a class such as `AbortSignal`. */
function invalidArgType(name, expected, value) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${name.includes('.') ? 'property' : 'argument'}`;
  let demand = /^[a-z]/.test(expected) ? `of type ${expected}` : `an instance of ${expected}`;
  if (host.major < 12) demand = `of type ${{ function: 'Function', object: 'Object' }[expected] ?? expected}`;
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', `The ${subject} must be ${demand}. Received ${received(value)}`);
}

/** From Node 18 on, the message has the parameter's `name`: `fs` calls most of them `cb`. */
function invalidCallback(value, name = 'callback') {
  host.declineInGap('the message for a bad argument');
  if (host.major >= 18) return invalidArgType(name, 'function', value);
  const detail = host.major < 12 ? '' : `. Received ${inspect(value)}`;
  return coded(TypeError, 'ERR_INVALID_CALLBACK', `Callback must be a function${detail}`);
}

class AbortError extends Error {}

function abortError(reason) {
  const error = new AbortError('The operation was aborted', host.major < 16 ? {} : { cause: reason });
  return Object.assign(error, { code: 'ABORT_ERR', name: 'AbortError' });
}

function expectFunction(name, value) {
  if (typeof value !== 'function') throw invalidArgType(name, 'function', value);
}

/** The `signal` of an options object, if it has one. */
function signalOf(options) {
  if (options === undefined) return undefined;
  if (Object(options) !== options) host.unsupported('options that are no object');
  const { signal } = options;
  if (signal !== undefined && !('aborted' in Object(signal))) {
    throw invalidArgType('options.signal', 'AbortSignal', signal);
  }
  return signal;
}

module.exports = { abortError, coded, expectFunction, hide, invalidArgType, invalidCallback, signalOf };
