// Carries state from the code that queues a microtask into that microtask: its source line for a
// trace, and the priority that `scheduler.yield()` inherits.
'use strict';

exports.capture = (label) => ({ label, line: host.sourceLine(), schedulingState: host.schedulingState });

exports.restore = ({ label, line, schedulingState }, value) => {
  host.origin(label, line);
  host.schedulingState = schedulingState;
  return value;
};

exports.bind = (label, callback) => {
  if (typeof callback !== 'function') return callback;
  const captured = exports.capture(label);
  return (value) => callback(exports.restore(captured, value));
};

const { then } = Promise.prototype;
Object.defineProperty(Promise.prototype, 'then', {
  value(onFulfilled, onRejected) {
    return then.call(this, exports.bind('then', onFulfilled), exports.bind('catch', onRejected));
  },
});
