// Turns console calls, uncaught errors and unhandled rejections into lines, as Node 20 words them.
'use strict';

const { listen, patch } = require('./patch.js');
const { post } = require('./tracker.js');

const now = performance.now.bind(performance);

let formatter;
function formatting() {
  formatter ??= require('../../format/format.js').createFormatter({ major: 20 });
  return formatter;
}

function format(args) {
  return args.length === 1 && typeof args[0] === 'string' ? args[0] : formatting().format(args);
}

function replaceConsole(print) {
  const counts = new Map();
  const starts = new Map();
  let indent = '';

  const log = (...args) => print(indent ? format(args).replace(/^/gm, indent) : format(args));
  function group(...args) {
    if (args.length > 0) log(...args);
    indent += '  ';
  }
  function timeLog(label = 'default', ...args) {
    if (starts.has(label)) log(`${label}: ${(now() - starts.get(label)).toFixed(3)}ms`, ...args);
  }

  Object.assign(console, {
    ...{ log, info: log, warn: log, error: log, debug: log, dirxml: log, table: log },
    ...{ group, groupCollapsed: group, timeLog },
    groupEnd: () => void (indent = indent.slice(2)),
    dir: (value) => log(formatting().inspect(value)),
    trace: (...args) => log(args.length > 0 ? `Trace: ${format(args)}` : 'Trace'),
    assert(holds, ...args) {
      if (!holds) log(args.length > 0 ? `Assertion failed: ${format(args)}` : 'Assertion failed');
    },
    count(label = 'default') {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      log(`${label}: ${counts.get(label)}`);
    },
    countReset: (label = 'default') => void counts.delete(label),
    time: (label = 'default') => void starts.set(label, now()),
    timeEnd(label = 'default') {
      timeLog(label);
      starts.delete(label);
    },
  });
}

function describe(event) {
  const { describeThrown } = formatting();
  if (event.type === 'unhandledrejection') return `(in promise) ${describeThrown(event.reason)}`;
  const { error, message } = event;
  // An error that comes from a worker has lost its value.
  if (error === null) return message.replace(/^uncaught (exception: )?/i, '').split('\n')[0];
  const hasFrames = () => /:\d+:\d+\)?$/m.test(error.stack);
  return error instanceof SyntaxError && !hasFrames() ? 'SyntaxError' : describeThrown(error);
}

/**
 * Sends every line to `emit`, and returns the function that prints one. The browser reports an
 * error once the listeners for its event, one of `failures`, have run without cancelling it.
 */
function capture(failures, emit) {
  let reported = [];

  function settle() {
    if (reported.length === 0) return;
    const dispatched = reported.filter((event) => event.eventPhase === Event.NONE);
    reported = reported.filter((event) => !dispatched.includes(event));
    for (const event of dispatched)
      if (!event.defaultPrevented) emit(`Uncaught ${describe(event)}`);
  }

  function print(line) {
    settle();
    emit(line);
  }

  listen(self, failures, (event) => {
    if (!event.isTrusted || event.target !== self) return;
    settle();
    reported.push(event);
    post('user-blocking', settle);
  });
  replaceConsole(print);
  return print;
}

/**
 * Tutorials print with `alert`. The other dialogs wait for an answer that nobody gives.
 * @param {(line: string) => void} print
 * @param {() => void} stop
 */
function replaceDialogs(print, stop) {
  patch(self, 'alert', (_, args) => void print(args.length > 0 ? `${args[0]}` : ''));
  for (const dialog of ['confirm', 'prompt', 'print']) patch(self, dialog, stop);
}

module.exports = { capture, replaceDialogs };
