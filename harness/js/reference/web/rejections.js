// Keeps track of rejected promises that have no handler, and has the platform report them.
'use strict';

const inTask = host.follows('rejection-default', 'Task');
const unhandled = new Map();
const reported = new Set();
let fresh = [];
let handledLate = [];

// The platform's reports are generators that yield after each listener.
function* reportEach(promises) {
  for (const promise of promises) {
    const reason = unhandled.get(promise);
    if (!unhandled.delete(promise)) continue;
    reported.add(promise);
    yield* host.platform.reportRejection(promise, reason);
  }
}

function afterCheckpoint() {
  const promises = fresh.filter((promise) => unhandled.has(promise));
  fresh = [];
  if (inTask) {
    if (promises.length > 0) host.platform.post(() => host.inSteps(reportEach(promises)), 'unhandled rejection');
    return;
  }
  const handled = handledLate;
  handledLate = [];
  for (const [promise, reason] of handled) Array.from(host.platform.reportHandled(promise, reason));
  try {
    Array.from(reportEach(promises));
  } catch (error) {
    if (host.follows('rejection-listener-throw', 'Keeps')) fresh.unshift(...promises);
    host.emit('on-rejections', { callback: check });
    throw error;
  }
  if (promises.length === 0 && host.isNode && host.follows('rejection-handled-drain', 'Deferred')) host.emit('end-drain');
}

const check = host.keep(afterCheckpoint);

exports.track = (promise, reason, isHandled) => {
  if (!isHandled) {
    unhandled.set(promise, reason);
    fresh.push(promise);
    host.emit('on-rejections', { callback: check });
  } else if (!unhandled.delete(promise) && reported.delete(promise)) {
    if (inTask) {
      host.platform.post(() => host.inSteps(host.platform.reportHandled(promise, reason)), 'rejection handled');
    } else {
      handledLate.push([promise, reason]);
      host.emit('on-rejections', { callback: check });
    }
  }
};
