// The `console` object.
'use strict';

const formatter = () => require('./formatter.js');
const counts = new Map();
const started = new Map();
let groupDepth = 0;

// Most lines need no formatter, and loading it costs more than a whole run.
const isPlain = (value) =>
  typeof value === 'string' ? !value.includes('%') : typeof value === 'number' && !Object.is(value, -0);

const print = (text) =>
  host.print(groupDepth === 0 ? text : text.replace(/^/gm, '  '.repeat(groupDepth)));

function log(...args) {
  const isSimple = typeof args[0] === 'string' && args.every(isPlain);
  const text = isSimple ? args.join(' ') : formatter().format(args);
  print(text.includes('__loopdiff') ? text.replace(/\n {4}at __loopdiff \(.*?\)/g, '') : text);
}

host.consoleLog = log;

function group(...label) {
  if (label.length > 0) log(...label);
  groupDepth += 1;
}

function groupEnd() {
  groupDepth = Math.max(groupDepth - 1, 0);
}

function count(label = 'default') {
  const name = `${label}`;
  counts.set(name, (counts.get(name) ?? 0) + 1);
  print(`${name}: ${counts.get(name)}`);
}

function countReset(label = 'default') {
  if (!counts.delete(`${label}`)) host.unsupported('console.countReset of an unknown label');
}

function assert(holds, ...args) {
  if (holds) return;
  if (args.length === 0) return log('Assertion failed');
  if (typeof args[0] !== 'string') host.unsupported('console.assert without a message');
  log(`Assertion failed: ${args[0]}`, ...args.slice(1));
}

function dir(value, options = {}) {
  print(formatter().inspectWith(value, options));
}

const now = () => require('../web/clocks.js').fineTime();

function time(label = 'default') {
  if (started.has(`${label}`)) host.unsupported('console.time of a label in use');
  started.set(`${label}`, now());
}

// The digits differ in every run, so only a program that masks them has a prediction.
function timeLog(label = 'default', ...args) {
  if (!started.has(`${label}`)) host.unsupported('console.timeEnd or timeLog of an unknown label');
  const { callee, operate, printed } = require('./readings.js');
  const ms = operate(now(), '-', started.get(`${label}`));
  if (!host.isNode || operate(ms, '>=', 60000)) host.unsupported('the time that console.time measures');
  const [time, unit] = require('./wording.js').showsSeconds && operate(ms, '>=', 1000) ? [operate(ms, '/', 1000), 's'] : [ms, 'ms'];
  log('%s: %s', `${label}`, printed([callee(time, 'toFixed')(3)])[0] + unit, ...args);
}

function timeEnd(label = 'default') {
  timeLog(label);
  started.delete(`${label}`);
}

function trace(...args) {
  if (!host.isNode) host.unsupported('console.trace');
  const message = formatter().format(args);
  print(message === '' ? 'Trace' : `Trace: ${message}`);
}

module.exports = host.guard(
  {
    log,
    info: log,
    debug: log,
    warn: log,
    error: log,
    group,
    groupCollapsed: group,
    groupEnd,
    count,
    countReset,
    assert,
    dir,
    time,
    timeEnd,
    timeLog,
    trace,
  },
  'console',
);
