// Node's `assert` module. The messages that Node composes itself, with their diffs and quotations
// of the source, differ in every version: reading one is unsupported, except in the simplest cases.
'use strict';

const { awaitable } = require('./await.js');
const { isDeepEqual, isLooselyEqual } = require('./deep-equal.js');

const NOTHING_THROWN = Symbol('nothing thrown');

class AssertionError extends Error {}

/** The first line of the message that Node composes, and that of Node 10. */
const HEADINGS = {
  strictEqual: ['Expected values to be strictly equal:', 'Input A expected to strictly equal input B:'],
  deepStrictEqual: ['Expected values to be strictly deep-equal:', 'Input A expected to strictly deep-equal input B:'],
};

function headingOf(operator, actual, expected) {
  const areObjects = [actual, expected].every((value) => Object(value) === value);
  if (operator === 'ok') return host.isModule || host.hasProject ? undefined : 'The expression evaluated to a falsy value:';
  if (operator === 'strictEqual' && areObjects) return undefined;
  // Values that only look alike get another heading.
  const { inspect } = require('./formatter.js');
  return inspect(actual, 1000) === inspect(expected, 1000) ? undefined : HEADINGS[operator]?.[host.major < 11 ? 1 : 0];
}

function fail(message, operator, actual, expected, standardMessage) {
  if (message instanceof Error) throw message;
  const { hide } = require('./errors.js');
  const text = message ?? standardMessage;
  const error = new AssertionError(text);
  const title = 'AssertionError [ERR_ASSERTION]';
  host.slow(30);
  error.generatedMessage = message === undefined || message === null;
  if (host.major < 12) error.name = title;
  else hide(error, 'name', 'AssertionError');
  hide(error, 'toString', () => `${title}: ${error.message}`);
  Object.assign(error, { code: 'ERR_ASSERTION', actual, expected, operator: operator === 'ok' ? '==' : operator });
  if (host.says('an assertion has a diff property')) error.diff = 'simple';
  const getsDiff = !error.generatedMessage && operator in HEADINGS && host.says('an assertion adds its diff to a given message');
  if (text !== undefined && !getsDiff) throw hide(error, 'stack', `${error}\n    at __loopdiff ()`);
  const firstLine = getsDiff ? `${text}`.split('\n')[0] : headingOf(operator, actual, expected);
  if (firstLine) require('./formatter.js').firstLines.set(error, `AssertionError: ${firstLine}`);
  throw require('./engine-errors.js').withUnknownMessage(error);
}

/** A value whose text is short, and the same in every version. */
const isShort = (value) => [null, undefined, true, false].includes(value) || (Number.isInteger(value) && value > -100 && value < 1e4 && !Object.is(value, -0));

function strictMismatch(actual, expected) {
  const isPlain = isShort(actual) && isShort(expected) && `${actual}${expected}`.length <= 10;
  return isPlain && host.major >= 11 ? `${HEADINGS.strictEqual[0]}\n\n${actual} !== ${expected}\n` : undefined;
}

const looseMismatch = (sign) => (actual, expected) =>
  isShort(actual) && isShort(expected) ? `${actual} ${sign} ${expected}` : undefined;

function comparison(operator, holds, standardMessage) {
  return (...args) => {
    if (args.length < 2) host.unsupported('an assertion without its arguments');
    const [actual, expected, message] = args;
    if (!holds(actual, expected)) fail(message, operator, actual, expected, standardMessage?.(actual, expected));
  };
}

function ok(value, message) {
  if (!value) fail(message, 'ok', value, true);
}

function matches(thrown, expected) {
  if (expected === undefined || typeof expected === 'string') return true;
  if (expected instanceof RegExp) return expected.test(String(thrown));
  if (typeof expected === 'function') {
    if (expected.prototype !== undefined && thrown instanceof expected) return true;
    return expected !== Error && !(expected.prototype instanceof Error) && expected.call({}, thrown) === true;
  }
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  return keys.every((key) => {
    const [found, wanted] = [Object(thrown)[key], expected[key]];
    return wanted instanceof RegExp && typeof found === 'string' ? wanted.test(found) : isDeepEqual(found, wanted, true);
  });
}

function expectThrown(thrown, expected) {
  if (thrown === NOTHING_THROWN || !matches(thrown, expected)) host.unsupported('a failed assertion about an error');
}

function expectNothing(thrown) {
  if (thrown !== NOTHING_THROWN) host.unsupported('a failed assertion about an error');
}

function thrownBy(action) {
  if (typeof action !== 'function') host.unsupported('assert.throws of what is no function');
  try {
    action();
    return NOTHING_THROWN;
  } catch (error) {
    return error;
  }
}

async function rejectionOf(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (!(promise instanceof Promise)) host.unsupported('assert.rejects of what is no promise');
  try {
    await awaitable(promise);
    return NOTHING_THROWN;
  } catch (reason) {
    return reason;
  }
}

const failsIf = (name, isFailure) => (...args) => {
  if (isFailure(...args)) host.unsupported(`a failed assert.${name}`);
};

const shared = {
  AssertionError,
  ok,
  fail(...args) {
    if (args.length > 1) host.unsupported('assert.fail with several arguments');
    fail(args[0], 'fail', undefined, undefined, 'Failed');
  },
  strictEqual: comparison('strictEqual', Object.is, strictMismatch),
  notStrictEqual: comparison('notStrictEqual', (a, b) => !Object.is(a, b)),
  deepStrictEqual: comparison('deepStrictEqual', (a, b) => isDeepEqual(a, b, true)),
  notDeepStrictEqual: comparison('notDeepStrictEqual', (a, b) => !isDeepEqual(a, b, true)),
  ifError: failsIf('ifError', (value) => value !== undefined && value !== null),
  match: failsIf('match', (text, pattern) => typeof text !== 'string' || !pattern.test(text)),
  doesNotMatch: failsIf('doesNotMatch', (text, pattern) => typeof text !== 'string' || pattern.test(text)),
  throws: (action, expected) => expectThrown(thrownBy(action), expected),
  doesNotThrow: (action) => expectNothing(thrownBy(action)),
  rejects: async (source, expected) => expectThrown(await awaitable(rejectionOf(source)), expected),
  doesNotReject: async (source) => expectNothing(await awaitable(rejectionOf(source))),
};

const strict = Object.assign((...args) => ok(...args), shared, {
  equal: shared.strictEqual,
  notEqual: shared.notStrictEqual,
  deepEqual: shared.deepStrictEqual,
  notDeepEqual: shared.notDeepStrictEqual,
});
strict.strict = strict;

Object.assign(ok, shared, {
  equal: comparison('==', isLooselyEqual, looseMismatch('==')),
  notEqual: comparison('!=', (a, b) => !isLooselyEqual(a, b), looseMismatch('!=')),
  deepEqual: comparison('deepEqual', (a, b) => isDeepEqual(a, b, false)),
  notDeepEqual: comparison('notDeepEqual', (a, b) => !isDeepEqual(a, b, false)),
  strict: host.guard(strict, 'require:assert'),
});

module.exports = host.guard(ok, 'require:assert');
