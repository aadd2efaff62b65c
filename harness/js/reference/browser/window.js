// The window as an event target: messages, errors and rejections.
'use strict';

const events = require('../web/events.js');

const window = host.global;
const describe = (value) => require('../lib/formatter.js').describeThrown(value);

// The browser sends these by itself, at times that are not modelled.
const UNMODELLED_EVENTS = [
  ...['pagereveal', 'pageshow', 'readystatechange', 'visibilitychange'],
  ...['focus', 'focusin', 'resize', 'selectionchange'],
];
const POINTER_EVENT = /^(mouse|pointer)/;

function noteListener(type) {
  if (type === 'DOMContentLoaded' || type === 'load') require('./loading.js').expect();
  if (UNMODELLED_EVENTS.includes(type) || (host.clicks && POINTER_EVENT.test(type))) host.unsupported(`the ${type} event`);
}
Object.defineProperty(window, events.LISTENERS_CHANGED, { value: noteListener });

const ErrorEvent = events.eventClass('ErrorEvent', { message: '', error: undefined });
const PromiseRejectionEvent = events.eventClass('PromiseRejectionEvent', { promise: undefined, reason: undefined });

let isReporting = false;

function reportError(error) {
  const message = `Uncaught ${describe(error)}`;
  let isUnhandled = true;
  host.slow(1);
  if (!isReporting) {
    isReporting = true;
    isUnhandled = events.dispatchNow(window, new ErrorEvent('error', { message, error, cancelable: true }), true);
    isReporting = false;
  }
  if (!isUnhandled) return;
  host.print(message);
  if (host.follows('uncaught-error', 'Fatal')) host.exit(1, 'Nothing caught an error');
}

function* reportRejection(promise, reason) {
  const event = new PromiseRejectionEvent('unhandledrejection', { promise, reason, cancelable: true });
  host.slow(1);
  yield* events.dispatch(window, event, true);
  if (event.defaultPrevented) return;
  host.print(`Uncaught (in promise) ${describe(reason)}`);
  if (host.follows('rejection-default', 'Fatal')) host.exit(1, 'Nothing caught an error');
}

const reportHandled = (promise, reason) =>
  events.dispatch(window, new PromiseRejectionEvent('rejectionhandled', { promise, reason }), true);

function postMessage(message, origin = '/', transfer = undefined) {
  if (origin !== '*' && origin !== '/') host.unsupported('postMessage with a target origin');
  const data = require('../web/channel.js').clone(message, transfer);
  host.platform.post(() => {
    const event = Object.defineProperty(new events.MessageEvent('message', { data }), 'source', { value: window });
    host.inSteps(events.dispatch(window, event, true));
  }, 'postMessage');
}

const { addEventListener, removeEventListener, dispatchEvent } = events.EventTarget.prototype;
module.exports = {
  addEventListener,
  removeEventListener,
  dispatchEvent,
  postMessage,
  reportError,
  ErrorEvent,
  PromiseRejectionEvent,
  noteListener,
  reportHandled,
  reportRejection,
};

for (const type of ['click', 'load', 'message', 'rejectionhandled', 'unhandledrejection']) {
  events.defineHandler(module.exports, type);
}

events.defineHandler(module.exports, 'error', (handler, target, event) => {
  const position = ['source', 'line', 'column'].map((part) => host.unknown(`an error's ${part}`));
  if (handler.call(target, event.message, ...position, event.error) === true) event.preventDefault();
});
