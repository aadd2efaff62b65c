// Preloaded into Node. Prints each uncaught error, unhandled rejection and warning as one line,
// at the moment when Node would print its own account. It queues no tick, microtask or timer.
'use strict';

const { writeSync } = require('fs');
const { createFormatter } = require('./format.js');
const warnings = require('./warnings.js');

/** Marks the last line that counts. What follows it is Node's own account of the error. */
const LAST_WORDS = '\x1eloopdiff\x1e';
/** Tells the harness to start the program's clock. */
const BOOTED = '\x1d';
const major = parseInt(process.versions.node, 10);
const { describeThrown } = createFormatter({ major });

/** A fork replaces these, since it cannot end as Node does. */
const endings = { exiting() {}, fatal() {} };
/** The reasons of the rejections that no listener took, and that Node has yet to report. */
const unreported = [];

function replace(method, value) {
  Object.defineProperty(process, method, { value, configurable: true, writable: true });
}

const ownEmit = Object.prototype.hasOwnProperty.call(process, 'emit') && process.emit;
replace('emit', function emit(event, ...details) {
  try {
    const heard = (ownEmit || Object.getPrototypeOf(process).emit).call(this, event, ...details);
    if (event === 'unhandledRejection' && !heard) unreported.push(details[0]);
    return heard;
  } finally {
    if (event === 'exit') endings.exiting();
  }
});

/** A syntax error that a loader raised as it compiled one of the program's files. */
function isParseError(error) {
  if (!(error instanceof SyntaxError)) return false;
  const frames = String(error.stack).match(/^ +at .*/gm) || [];
  const isProgram = (frame) => /[( ](file:\/\/)?\//.test(frame) && !frame.includes(`${__dirname}/fork.js`);
  const entry = frames.findIndex(isProgram);
  if (entry < 0) return frames.some((frame) => /\bmodules\/|\bvm\b/.test(frame));
  return frames.slice(0, entry).some((frame) => frame.includes('._compile '));
}

function reportFatal(description, exitCode) {
  writeSync(2, `${LAST_WORDS}Uncaught ${description}\n`);
  endings.fatal(exitCode);
}

const handleUncaught = process._fatalException;
replace('_fatalException', function (error, fromPromise) {
  // A module that throws is `fromPromise` too, but is no unhandled rejection.
  const rejections = fromPromise && major >= 15 ? unreported.splice(-1) : [];
  let handled;
  try {
    handled = handleUncaught.call(this, error, fromPromise);
  } catch (handlersError) {
    reportFatal(describeThrown(handlersError), 7);
    throw handlersError;
  }
  if (handled) return handled;
  // An exit listener may have set the code.
  const exitCode = process.exitCode === undefined ? 1 : Number(process.exitCode);
  if (rejections.length > 0) reportFatal(`(in promise) ${describeThrown(rejections[0])}`, exitCode);
  else reportFatal(isParseError(error) ? 'SyntaxError' : describeThrown(error), exitCode);
  return handled;
});

const describeWarning = warnings.describe;
warnings.describe = (warning) => {
  const { name, code, message } = warning;
  if (name === 'UnhandledPromiseRejectionWarning') {
    // Old Node warns twice for each rejection: with the reason, then with this advice.
    if (message.startsWith('Unhandled promise rejection. This error originated')) return null;
    if (unreported.length > 0) return `Uncaught (in promise) ${describeThrown(unreported.shift())}`;
  }
  // Module syntax in a script is a syntax error like any other, whatever advice comes with it.
  if (/^(To load an|Failed to load the) ES module/.test(message)) return null;
  // Old Node warns once more for the first rejection, to say that they are deprecated.
  return code === 'DEP0018' ? null : describeWarning(warning);
};

if (process.env.LOOPDIFF_SIGNAL_BOOT) {
  // `child_process.fork` would pass this script on to the program's children.
  process.execArgv.length = 0;
  delete process.env.LOOPDIFF_SIGNAL_BOOT;
  writeSync(1, BOOTED);
}

module.exports = { endings };
