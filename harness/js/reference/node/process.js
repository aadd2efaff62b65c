// The `process` object.
'use strict';

const EMITTER_METHODS = [
  ...['on', 'once', 'off', 'addListener', 'removeListener', 'removeAllListeners', 'emit'],
  ...['prependListener', 'prependOnceListener', 'listeners', 'listenerCount', 'setMaxListeners'],
];
const UNSETTLED_MODULE = 13;

const state = { isExiting: false, awaitsModule: false, exitCode: undefined, uncaught: 0, isInTick: false };
let emitter;
let listensForExit = false;

// Emits an event of the process; false if nobody listens.
const emit = (...args) => emitter?.emit(...args) ?? false;

const exitCode = () => Number(state.exitCode ?? 0) & 255;

function emitExit(code = Number(state.exitCode ?? 0)) {
  state.isExiting = true;
  emit('exit', code);
}

// Node emits `exit` here even if a listener's handled throw cut an earlier `process.exit()` short.
function exitNaturally() {
  const isUnsettled = state.awaitsModule && state.exitCode === undefined;
  if (isUnsettled && emitter?.listenerCount('exit') > 0) host.declineInGap('an unsettled top-level await beside an exit listener');
  if (isUnsettled && host.follows('unsettled-await', 'Warns')) {
    host.print('Warning: unsettled top-level await');
    host.exit(UNSETTLED_MODULE);
  }
  if (isUnsettled) state.exitCode = UNSETTLED_MODULE;
  host.queue('continue', () => host.exit(exitCode()));
  emitExit(isUnsettled ? 0 : undefined);
}

function listenForExit() {
  if (listensForExit) return;
  listensForExit = true;
  host.emit('on-quiet', { callback: host.keep(() => emit('beforeExit', Number(state.exitCode ?? 0))), label: 'beforeExit event' });
  host.queue('on-exit', exitNaturally, { label: 'exit event' });
}

// Setting the stream up is what makes the first `console.log` slow.
const STREAM_SET_UP = 10;
let stream;

function standardStream() {
  if (stream) return stream;
  host.slow(STREAM_SET_UP);
  const write = (text, ...rest) => {
    if (typeof text !== 'string' || rest.length > 0) host.unsupported('process.stdout.write with these arguments');
    host.write(text);
    return true;
  };
  stream = host.guard({ write }, 'process.stdout');
  return stream;
}

function queueTick(callback, label) {
  const run = () => {
    state.isInTick = true;
    callback();
    state.isInTick = false;
  };
  if (!state.isExiting) host.queue('tick', run, { label });
}

const printWarning = (warning) => require('./warnings.js').print(warning);

function ownEmitter() {
  return (emitter ??= new (require('../lib/events.js'))().on('warning', printWarning));
}

const process = {
  nextTick(callback, ...args) {
    if (typeof callback !== 'function') throw host.platform.notAFunction('nextTick', callback);
    queueTick(() => callback(...args));
  },
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    if (!state.isExiting) emitExit();
    host.exit(exitCode(), 'The program called process.exit()');
  },
  emitWarning: (...args) => require('./warnings.js').emitWarning(...args),
  get argv() {
    return [host.unknown('process.argv[0]'), `/case/${host.fileName}`];
  },
  [Symbol.toStringTag]: 'process',
  platform: 'linux',
  domain: null,
  get versions() {
    return host.guard(require('../lib/wording.js').versions(), 'process.versions');
  },
  get version() {
    return `v${process.versions.node}`;
  },
  get pid() {
    return 1000 + host.variant();
  },
  get env() {
    return require('./environment.js');
  },
  cwd: () => '/case',
  get uptime() {
    return require('../web/clocks.js').uptime;
  },
  get hrtime() {
    return require('../web/clocks.js').hrtime;
  },
  get stdout() {
    return standardStream();
  },
  get stderr() {
    return standardStream();
  },
};

for (const method of EMITTER_METHODS) {
  process[method] = (...args) => {
    if (args[0] === 'multipleResolves') host.unsupported('the multipleResolves event');
    listenForExit();
    const result = ownEmitter()[method](...args);
    return result === emitter ? process : result;
  };
}

Object.defineProperty(host.guard(process, 'process'), 'exitCode', {
  get: () => state.exitCode,
  set(code) {
    if (code !== undefined && !Number.isInteger(code)) host.unsupported('an exit code that is no integer');
    state.exitCode = code;
    listenForExit();
  },
});

module.exports = { process, state, emit, emitExit, exitCode, listenForExit, ownEmitter, queueTick };
