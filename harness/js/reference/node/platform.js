// What makes an execution Node: its globals, its entry, and how it reports errors.
'use strict';

const failures = () => require('./failures.js');

exports.global = host.global;

exports.globals = {
  Buffer: 'lib/buffer.js',
  clearImmediate: 'node/timers.js',
  clearInterval: 'node/timers.js',
  clearTimeout: 'node/timers.js',
  global: 'node/platform.js',
  MessageChannel: 'node/ports.js',
  MessagePort: 'node/ports.js',
  process: 'node/process.js',
  setImmediate: 'node/timers.js',
  setInterval: 'node/timers.js',
  setTimeout: 'node/timers.js',
};

exports.require = (name) => require('./modules.js').load(name);

exports.main = () => {
  const body = host.hasProject ? require('../linking.js').entry() : host.evaluate(0);
  if (host.isModule) return require('./module-entry.js').run(body);
  if (host.hasProject) return body();
  const self = host.guard({ exports: {}, id: '.' }, 'module');
  const load = host.guard(Object.assign((name) => exports.require(name), { main: self }), 'module.require');
  return body.call(self.exports, self.exports, load, self, `/case/${host.fileName}`, '/case');
};

exports.loadLater = (load) => host.queue('request', load, { trips: 4, label: 'import()' });

exports.post = (callback, label) => host.queue('immediate', callback, { label });
exports.notAFunction = (caller, value) =>
  caller === 'queueMicrotask'
    ? require('../lib/errors.js').invalidArgType('callback', 'function', value)
    : require('../lib/errors.js').invalidCallback(value);

exports.reportError = (error) => failures().reportError(error);
exports.reportRejection = (promise, reason) => failures().reportRejection(promise, reason);
exports.reportHandled = (promise) => failures().reportHandled(promise);
exports.reportListenerError = (error) => {
  host.declineInGap('an error in a listener of a port or an EventTarget');
  require('./process.js').process.nextTick(() => {
    throw error;
  });
};
