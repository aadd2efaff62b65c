// The first file of every execution: it completes `host`, and supplies globals as they are touched.
'use strict';

const { global } = host;
const files = {};
const callbacks = [];
/** Each object that stands for one of the runtime's, with the path that its names are recorded under. */
const guarded = new WeakMap([[global, 'global']]);
const { getPrototypeOf, getOwnPropertyDescriptor, getOwnPropertyDescriptors, getOwnPropertyNames, defineProperty } = Object;

function load(path) {
  if (path in files) return files[path].exports;
  const body = host.compiled(path);
  const file = { exports: {} };
  files[path] = file;
  body((relative) => load(host.resolve(path, relative)), file, file.exports, host);
  return file.exports;
}

// Hands a function to the loop, and returns the number that effects know it by.
host.keep = (callback) => callbacks.push(callback) - 1;

// Queues a function for one call. `engine/decode.rs` lists the kinds and their fields.
host.queue = (kind, callback, fields = {}) => {
  const id = host.keep(() => {
    callbacks[id] = undefined;
    callback();
  });
  fields.callback = id;
  host.emit(kind, fields);
  return id;
};

host.cancel = (callback) => host.emit('cancel', { callback });

host.declineInGap = (name) => (host.says(name) ? host.unsupported(`${name} on this release`) : undefined);

// Runs a generator, with a microtask checkpoint at each `yield`.
host.inSteps = (steps) => {
  if (!steps.next().done) host.queue('continue', () => host.inSteps(steps));
};

defineProperty(host, 'source', { get: host.readSource });

const { toWellFormed } = String.prototype;
host.write = (text) => host.writeWellFormed(toWellFormed.call(text));
host.print = (text) => host.write(`${text}\n`);

host.slow = (ms) => host.emit('slow', { ms });

host.guard = (object, path) => {
  guarded.set(object, path);
  return host.restrict(object, path);
};

// Stands for an argument that the reference cannot know, and that most callbacks ignore.
host.unknown = (name) => host.guard({ [Symbol.toPrimitive]: () => host.unsupported(name) }, name);

host.isGuarded = (object) =>
  object !== null && (guarded.has(object) || (!host.isProxy(object) && host.isGuarded(getPrototypeOf(object))));

host.pathOf = (object) => guarded.get(object);

// The language's own versions of these read the real clock, or differ from V8's in other ways.
host.natives = { getOwnPropertyDescriptor, getOwnPropertyDescriptors, getPrototypeOf, keys: Object.keys, sourceOf: Function.prototype.toString };
for (const name of ['Date', 'Atomics', 'Math', 'queueMicrotask']) {
  host.natives[name] = global[name];
}
load('reference/builtins.js');
host.adjuster()(global, host.trap, getOwnPropertyNames);
for (const name of ['Date', 'Atomics', 'Math', 'queueMicrotask']) delete global[name];

const platform = load(host.isNode ? 'reference/node/platform.js' : 'reference/browser/platform.js');
const sharedGlobals = {
  AbortController: 'web/abort.js',
  AbortSignal: 'web/abort.js',
  Atomics: 'web/clocks.js',
  CustomEvent: 'web/events.js',
  Date: 'web/clocks.js',
  DOMException: 'web/dom-exception.js',
  Event: 'web/events.js',
  EventTarget: 'web/events.js',
  Math: 'lib/numbers.js',
  MessageEvent: 'web/events.js',
  performance: 'web/clocks.js',
  queueMicrotask: 'web/microtasks.js',
  structuredClone: 'lib/structured-clone.js',
};

// A global lives on the global object's prototype once it has been touched, unless it was deleted.
const supplied = {};
const deleted = new Set();
Object.setPrototypeOf(global, supplied);
host.globals = { supplied, deleted };
host.watchMisses(global, (name) => {
  if (typeof name !== 'string' || !host.has('global', name) || deleted.has(name)) return;
  if (name === 'console') {
    supplied.console = load('reference/lib/console.js');
    return;
  }
  const file = !host.isInDoubt('global', name) && (platform.globals[name] ?? sharedGlobals[name]);
  const property = file && getOwnPropertyDescriptor(load(`reference/${file}`), name);
  defineProperty(supplied, name, property || load('reference/lib/packages.js').unmodelledGlobal(name));
});

// What rewritten source and the engine call.
const continuations = () => load('reference/web/continuations.js');
defineProperty(global, '__loopdiff', {
  value: {
    lib: (name) => load(`reference/lib/${name}.js`),
    require: (name) => platform.require(name),
    unsupported: host.unsupported,
    stackOf: host.natives.stackOf,
    beginWait: host.beginWait,
    endWait: host.endWait,
    get readings() {
      return load('reference/lib/readings.js');
    },
    suspend: (value) => continuations().suspend(value),
    resume: (captured, value) => continuations().resume(captured, value),
    trackRejection: (...args) => load('reference/web/rejections.js').track(...args),
  },
});

host.platform = platform;

exports.main = () => {
  if (host.followsContinuations) continuations();
  if (host.fileName.endsWith('.mjs')) host.declineInGap('an ES module as the entry');
  if (host.parses) return platform.main();
  host.print('Uncaught SyntaxError');
  return host.exit(host.follows('uncaught-error', 'Fatal') ? 1 : 0, 'The program does not parse');
};
exports.call = (id) => callbacks[id]();
exports.reportThrown = () => {
  if (host.traces) continuations().blame(exports.thrown);
  platform.reportError(exports.thrown);
};
exports.nameJob = () => continuations().nameJob();
exports.notePendingAwaits = () => continuations().notePendingAwaits();
