// Uncaught errors and unhandled rejections.
'use strict';

const { process, state, emit, emitExit, exitCode } = require('./process.js');

const HANDLER_THREW = 7;
const describe = (value) => require('../lib/formatter.js').describeThrown(value);
const named = (name, message) => Object.assign(new Error(message), { name });
let hasDeprecated = false;

// Offers an error to the handlers. If there is none, prints `prefix` and `shown`, and ends the process.
function handle(error, origin, prefix, shown) {
  state.uncaught += 1;
  host.slow(2);
  try {
    if (host.follows('exception-monitor', 'Emits')) emit('uncaughtExceptionMonitor', error, origin);
    if (state.isInTick && process.listenerCount('uncaughtException') > 0) host.declineInGap('a handled throw in a tick');
    state.isInTick = false;
    if (emit('uncaughtException', error, origin)) return;
  } catch (second) {
    host.print(`Uncaught ${describe(second)}`);
    host.exit(HANDLER_THREW, 'An uncaughtException listener threw');
  }
  const isFatal = origin === 'unhandledRejection' || host.follows('uncaught-error', 'Fatal');
  const wasExiting = state.isExiting;
  if (isFatal && !wasExiting) {
    state.exitCode = 1;
    try {
      emitExit();
    } catch {
      // Node ignores what an exit listener throws here.
    }
  }
  // A real run's output ends with the first line about a fatal error.
  host.print(`${prefix} ${isFatal ? describe(shown).split('\n')[0] : describe(shown)}`);
  if (isFatal) host.exit(state.exitCode !== undefined ? exitCode() : 1, prefix === 'Uncaught' ? 'Nothing caught an error' : 'Nothing handled a rejection');
}

// Handles an error in the middle of a drain, which then goes on.
function raise(...args) {
  handle(...args);
  host.queue('immediate', () => {});
}

function warnOfRejection(reason, line) {
  host.declineInGap("an unhandled rejection's warning");
  const { warn } = require('./warnings.js');
  const name = 'UnhandledPromiseRejectionWarning';
  warn(named(name, describe(reason)), line);
  warn(named(name, 'Unhandled promise rejection.'));
  if (!hasDeprecated) warn(named('DeprecationWarning', 'Unhandled promise rejections are deprecated.'));
  hasDeprecated = true;
}

// Node calls all listeners in one go, so these reports have no further steps.
const NO_STEPS = [].values();

function reportRejection(promise, reason) {
  const prefix = 'Uncaught (in promise)';
  if (emit('unhandledRejection', reason, promise)) return NO_STEPS;
  if (host.follows('rejection-default', 'Fatal')) {
    const message =
      'This error originated either by throwing inside of an async function without a catch block, ' +
      'or by rejecting a promise which was not handled with .catch(). The promise rejected with the reason';
    const wrapped = () =>
      Object.assign(named('UnhandledPromiseRejection', `${message} "${describe(reason)}".`), { code: 'ERR_UNHANDLED_REJECTION' });
    // Releases differ in whether they wrap what only looks like an error, and in how they quote an object.
    const isOdd = Object(reason) === reason && !(reason instanceof Error);
    const error = isOdd ? host.unknown('the error for a rejection with an object') : reason instanceof Error ? reason : wrapped();
    raise(error, 'unhandledRejection', prefix, reason);
  } else if (host.follows('rejection-default', 'Warns')) {
    warnOfRejection(reason, `${prefix} ${describe(reason)}`);
  } else {
    host.print(`${prefix} ${describe(reason)}`);
  }
  return NO_STEPS;
}

function reportHandled(promise) {
  if (!emit('rejectionHandled', promise) && !host.follows('rejection-default', 'Task')) {
    require('./warnings.js').emitWarning('Promise rejection was handled asynchronously', 'PromiseRejectionHandledWarning');
  }
  return NO_STEPS;
}

module.exports = {
  raise,
  reportError: (error) => handle(error, 'uncaughtException', 'Uncaught', error),
  reportHandled,
  reportRejection,
};
