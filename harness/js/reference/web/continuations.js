// Carries state from the code that queues a microtask into that microtask: its place in the source
// for a trace, and the priority that `scheduler.yield()` inherits.
'use strict';

/** The `await`s that have begun and not resumed, oldest first. */
const waiting = new Set();

exports.capture = (label) => ({ label, place: host.place(), schedulingState: host.schedulingState });

exports.restore = ({ label, place, schedulingState }, value) => {
  host.origin(label, place);
  host.schedulingState = schedulingState;
  return value;
};

exports.bind = (label, callback) => {
  if (typeof callback !== 'function') return callback;
  const captured = exports.capture(label);
  return (value) => callback(exports.restore(captured, value));
};

// `await x` runs as `resume(held = suspend(x), await held.value)`. A rejection skips `resume`.
exports.suspend = (value) => {
  const captured = Object.assign(exports.capture('await'), { value });
  if (host.traces && host.isPromise(value)) waiting.add(captured);
  return captured;
};

exports.resume = (captured, value) => {
  waiting.delete(captured);
  return exports.restore(captured, value);
};

const waitingOn = (state) => [...waiting].filter(({ value }) => host.promiseState(value)[0] === state);

/** Names a job that did something without saying where it came from: an `await` that throws. */
exports.nameJob = () => waitingOn('rejected').slice(0, 1).forEach(exports.resume);

exports.notePendingAwaits = () => waitingOn('pending').forEach(({ place }) => host.notePendingAwait(place));

exports.blame = (thrown) => host.isError(thrown) && host.origin('uncaught error', host.natives.stackOf.call(thrown));

host.intercept(Promise.prototype, ['then'], (then, promise, [onFulfilled, onRejected]) =>
  then.call(promise, exports.bind('then', onFulfilled), exports.bind('catch', onRejected)));
