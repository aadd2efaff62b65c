// The first file of every execution: it completes `host`, and supplies globals as they are touched.
'use strict';

const { global } = host;
const files = {};
const callbacks = [];
const guarded = new WeakSet([global]);

function load(path) {
  if (path in files) return files[path].exports;
  const body = host.compiled(path) ?? host.unsupported(`the ${path.split('/').pop().slice(0, -3)} module`);
  const file = { exports: {} };
  files[path] = file;
  body((relative) => load(host.resolve(path, relative)), file, file.exports, host);
  return file.exports;
}

// Hands a function to the loop, and returns the number that effects know it by.
host.keep = (callback) => callbacks.push(callback) - 1;

// Queues a function for one call.
host.queue = (kind, callback, ...numbers) => {
  const id = host.keep(() => {
    callbacks[id] = undefined;
    callback();
  });
  host.emit(kind, id, ...numbers);
  return id;
};

// Runs a generator, with a microtask checkpoint at each `yield`.
host.inSteps = (steps) => {
  if (!steps.next().done) host.queue('continue', () => host.inSteps(steps));
};

Object.defineProperty(host, 'source', { get: host.readSource });

host.print = (text) => host.write(`${text}\n`);

host.slow = (ms) => host.emit('slow', ms);

host.guard = (object, path) => {
  guarded.add(object);
  return host.restrict(object, path);
};

// Stands for an argument that the reference cannot know, and that most callbacks ignore.
host.unknown = (name) => host.guard({ [Symbol.toPrimitive]: () => host.unsupported(name) }, name);

host.isGuarded = (object) =>
  object !== null && (guarded.has(object) || host.isGuarded(Object.getPrototypeOf(object)));

// The language's own versions of these read the real clock, or word their errors differently.
host.natives = {};
for (const name of ['Date', 'Atomics', 'queueMicrotask']) {
  host.natives[name] = Object.getOwnPropertyDescriptor(global, name)?.value;
  delete global[name];
}

const platform = load(host.major ? 'reference/node/platform.js' : 'reference/browser/platform.js');
const sharedGlobals = {
  AbortController: 'web/abort.js',
  AbortSignal: 'web/abort.js',
  Atomics: 'web/clocks.js',
  CustomEvent: 'web/events.js',
  Date: 'web/clocks.js',
  DOMException: 'web/dom-exception.js',
  Event: 'web/events.js',
  EventTarget: 'web/events.js',
  MessageEvent: 'web/events.js',
  performance: 'web/clocks.js',
  queueMicrotask: 'web/microtasks.js',
  structuredClone: 'lib/structured-clone.js',
};

const supplied = {};
Object.setPrototypeOf(global, supplied);
host.watchMisses(global, (name) => {
  if (typeof name !== 'string' || !host.has('global', name)) return;
  if (name === 'console') {
    supplied.console = load('reference/lib/console.js');
    return;
  }
  const file = platform.globals[name] ?? sharedGlobals[name];
  const property = file && Object.getOwnPropertyDescriptor(load(`reference/${file}`), name);
  Object.defineProperty(supplied, name, property ?? host.unsupported(name));
});

// What rewritten source and the engine call.
const continuations = () => load('reference/web/continuations.js');
Object.defineProperty(global, '__loopdiff', {
  value: {
    lib: (name) => load(`reference/lib/${name}.js`),
    require: (name) => platform.require(name),
    unsupported: host.unsupported,
    beginWait: host.beginWait,
    endWait: host.endWait,
    get readings() {
      return load('reference/lib/readings.js');
    },
    suspend: () => continuations().capture('await'),
    resume: (captured, value) => continuations().restore(captured, value),
    trackRejection: (...args) => load('reference/web/rejections.js').track(...args),
  },
});

host.platform = platform;
Error.prepareStackTrace = host.onError;

exports.main = () => {
  if (host.followsContinuations) continuations();
  if (host.parses) return platform.main();
  host.print('Uncaught SyntaxError');
  return host.exit(host.rule('uncaught-error') === 'ends the process' ? 1 : 0);
};
exports.call = (id) => callbacks[id]();
exports.reportThrown = () => platform.reportError(exports.thrown);
