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

exports.post = (callback, delay = 0) => host.queue('task', exports.unscheduled(callback), NORMAL_PRIORITY, delay);

exports.main = () => {
  if (host.clicks) host.queue('on-quiet', () => require('./dom.js').clickForReal());
  exports.isInScript = true;
  let evaluated;
  try {
    evaluated = host.isModule ? host.evaluate()() : host.evaluate();
  } finally {
    exports.isInScript = false;
  }
  if (!host.isModule) return;
  // The failure of a module that has awaited takes one more job to reach the page.
  (host.promiseState(evaluated)[0] === 'pending' ? evaluated.then() : evaluated).then(undefined, exports.reportError);
};

exports.require = (name) => host.unsupported(`importing ${name} in a page`);

exports.notAFunction = (caller) =>
  new TypeError(`Failed to execute '${caller}' on 'Window': parameter 1 is not of type 'Function'.`);

exports.reportError = (error) => page().reportError(error);
exports.reportListenerError = exports.reportError;
exports.reportRejection = (promise, reason) => page().reportRejection(promise, reason);
exports.reportHandled = (promise, reason) => page().reportHandled(promise, reason);
