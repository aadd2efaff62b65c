// Tells the controller what only JavaScript can see: the timers, the program's own readings of the
// clock, and the source lines that things come from. It queues nothing.
'use strict';

const { readFileSync } = require('fs');
const { resolve } = require('path');
const { beforeCalls, intercept, onLoad, whenLoaded } = require('../builtins.js');
const { note, tell } = require('./controller.js');
const { watchTimers } = require('./timers.js');

/** How many microseconds loading one of Node's own modules can take. */
const MODULE_LOAD = 1000;
/** The same for handling an uncaught error, and for the first message on a port. */
const [UNCAUGHT_ERROR, FIRST_MESSAGE] = [2000, 3000];
const DRAWS = ['randomBytes', 'randomFill', 'randomFillSync', 'randomInt', 'randomUUID'];

/** @type {Map<string, string>} The plan's settings, which `src/runtime/control/plan.rs` describes. */
let plan = new Map();
/** @type {((what?: string) => string) | undefined} */
let locate;
let draws = 0;

const announceReading = () => tell.reading();
beforeCalls(process.hrtime, ['bigint'], announceReading);
beforeCalls(process, ['hrtime', 'uptime'], announceReading);
whenLoaded('perf_hooks', ({ performance }) => beforeCalls(performance, ['now'], announceReading));
onLoad(() => tell.slow('', MODULE_LOAD));
const timers = watchTimers((what) => (locate ? locate(what) : ''));

/** The next 26 bits from the plan's seed: a Weyl sequence, mixed by multiplying and shifting. */
function draw() {
  let bits = Math.imul(++draws, 0x9e3779b9) ^ Math.imul(plan.get('seed'), 0x85ebca6b);
  for (const factor of [0x7feb352d, 0x846ca68b]) bits = Math.imul(bits ^ (bits >>> 16), factor);
  return (bits ^ (bits >>> 15)) >>> 6;
}

/** Notes what a search of one program must know: whether it is slow to run, and draws numbers. */
function watchProgram() {
  const noted = new Set();
  const once = (kind, what) => noted.has(what) || (noted.add(what), note(kind, { what }));
  require('../unforkable.js').onUnforkable(() => once('unforkable', ''));
  // A fork cannot seed V8 anew, and must draw the same numbers as a whole Node.
  const isFirstParty = !process.env.LOOPDIFF_BIRTH && process.chdir && !process.chdir.disabled;
  if (isFirstParty) intercept(Math, 'random', () => (draw() * 2 ** 26 + draw()) / 2 ** 52);
  beforeCalls(Math, ['random'], () => once('seeded', 'Math.random'));
  whenLoaded('crypto', (crypto) => beforeCalls(crypto, DRAWS, () => once('outsider', 'random bytes')));
  onLoad((name) => name === 'internal/crypto/webcrypto' && once('outsider', 'random bytes'));
}

/** Allows time for what is slow in Node and makes no call that the controller sees. */
function allowForSlowCalls() {
  beforeCalls(process, ['_fatalException'], () => tell.slow('', UNCAUGHT_ERROR));
  const used = new WeakSet();
  const post = (call, _, port) => {
    const result = call();
    if (!used.has(port)) tell.slow('', FIRST_MESSAGE);
    used.add(port);
    return result;
  };
  whenLoaded('worker_threads', ({ MessagePort }) => intercept(MessagePort.prototype, 'postMessage', post));
}

/** Waits for a debugger, in a process that the schedule delays. */
function awaitDebugger(port, scope) {
  const isWanted = !plan.has('keys-by-site') || plan.get('scopes').split('\t').includes(scope);
  if (!isWanted || process.env.LOOPDIFF_IS_DEBUGGED) return;
  process.env.LOOPDIFF_IS_DEBUGGED = '1';
  require('inspector').open(Number(port), '127.0.0.1', plan.has('awaits-debugger'));
}

/**
 * Starts the schedule. The program comes next.
 * @param {string} folder The run's.
 */
function begin(folder) {
  const lines = readFileSync(`${folder}/plan`, 'utf8').split('\n');
  plan = new Map(lines.map((line) => [line.split('\t')[0], line.slice(line.indexOf('\t') + 1)]));
  timers.isVerbose = plan.has('verbose');
  if (plan.has('keys-by-site') || plan.has('names-sites')) {
    const sites = require('./sites.js');
    sites.configure(plan.get('root'), plan.has('names-sites'));
    if (plan.has('debugged')) sites.onScope((scope) => awaitDebugger(plan.get('debugged'), scope));
    ({ locate } = sites);
    whenLoaded('net', ({ Server, Socket }) => {
      beforeCalls(Server.prototype, ['listen'], () => tell.socket(`bind ${locate('net.listen')}`));
      beforeCalls(Socket.prototype, ['connect'], () => tell.socket(`connect ${locate()}`));
    });
  } else if (plan.has('debugged')) {
    awaitDebugger(plan.get('debugged'), '');
  }
  if (plan.has('keys-by-site')) {
    const onlyFile = plan.has('only-file') ? resolve(plan.get('root'), plan.get('only-file')) : undefined;
    require('./runners.js').watchRunners(plan.has('reports-tests'), onlyFile);
  }
  if (plan.has('traces')) require('./tracer.js').trace(plan.get('traces'));
  note('node', { version: process.versions.node });
  tell.begin('', locate);
}

/** @param {string} folder The run of which this fork is the first process. */
function beginFork(folder) {
  process.env.LOOPDIFF_CONTROL = folder;
  tell.fork(folder);
  begin(folder);
}

if (process.env.LOOPDIFF_IS_PROGRAM) {
  watchProgram();
  allowForSlowCalls();
}

module.exports = { begin, beginFork };
