// What makes an execution a web page: its globals, its entry, and how it reports errors.
'use strict';

const NORMAL_PRIORITY = 3;
const page = () => require('./window.js');

exports.window = host.global;
exports.self = host.global;
Object.defineProperty(host.global, Symbol.toStringTag, { value: 'Window' });

const FILES = {
  'platform.js': ['self', 'window'],
  'timers.js': ['setTimeout', 'setInterval', 'clearTimeout', 'clearInterval'],
  'frames.js': ['requestAnimationFrame', 'cancelAnimationFrame', 'requestIdleCallback', 'cancelIdleCallback'],
  'scheduler.js': ['scheduler', 'TaskController'],
  'ports.js': ['MessageChannel', 'MessagePort'],
  'dom.js': ['document', 'HTMLElement', 'MouseEvent', 'Node', 'Text'],
  'observers.js': ['MutationObserver', 'ResizeObserver'],
  'fetch.js': ['fetch'],
  'globals.js': ['alert', 'name', 'status'],
  'window.js': [
    ...['addEventListener', 'removeEventListener', 'dispatchEvent', 'postMessage', 'reportError'],
    ...['onclick', 'onerror', 'onload', 'onmessage', 'onrejectionhandled', 'onunhandledrejection'],
    ...['ErrorEvent', 'PromiseRejectionEvent'],
  ],
};
exports.globals = {};
for (const file in FILES) {
  for (const name of FILES[file]) exports.globals[name] = `browser/${file}`;
}

// Runs a callback outside any `scheduler.postTask`, whose priority it must not inherit.
exports.unscheduled = (callback) => () => {
  host.schedulingState = undefined;
  callback();
};

exports.post = (callback, label, delay = 0) =>
  host.queue('task', exports.unscheduled(callback), { priority: NORMAL_PRIORITY, delay, label });

exports.main = () => {
  if (host.clicks) host.queue('on-quiet', () => require('./dom.js').clickForReal(), { label: 'real click' });
  exports.isInScript = true;
  let evaluated;
  try {
    for (const name of host.redeclared) require('./globals.js').keep(name);
    const body = host.hasProject ? require('../linking.js').entry() : host.evaluate(0);
    if (host.isModule || host.hasProject) evaluated = body();
  } finally {
    exports.isInScript = false;
  }
  if (!host.isModule) return;
  // The failure of a module that has awaited takes one more job to reach the page.
  (host.promiseState(evaluated)[0] === 'pending' ? evaluated.then() : evaluated).then(undefined, exports.reportError);
};

// A page's `import()` comes back like a response.
exports.loadLater = (load) => host.queue('request', exports.unscheduled(load), { trips: 1, label: 'import()' });

exports.require = (name) => host.unsupported(`importing ${name} in a page`);

exports.notAFunction = (caller) =>
  new TypeError(`Failed to execute '${caller}' on 'Window': parameter 1 is not of type 'Function'.`);

exports.reportError = (error) => page().reportError(error);
exports.reportListenerError = exports.reportError;
exports.reportRejection = (promise, reason) => page().reportRejection(promise, reason);
exports.reportHandled = (promise, reason) => page().reportHandled(promise, reason);
