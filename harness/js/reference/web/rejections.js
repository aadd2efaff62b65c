// Keeps track of rejected promises that have no handler, and has the platform report them.
'use strict';

const inTask = host.rule('rejection-default') === 'event in a task';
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
    if (promises.length > 0) host.platform.post(() => host.inSteps(reportEach(promises)));
    return;
  }
  const handled = handledLate;
  handledLate = [];
  for (const [promise, reason] of handled) Array.from(host.platform.reportHandled(promise, reason));
  try {
    Array.from(reportEach(promises));
  } catch (error) {
    // When a listener throws, Node before 20 keeps the other rejections for the next drain.
    if (host.major < 20) fresh.unshift(...promises);
    host.emit('on-rejections', check);
    throw error;
  }
  // Old Nodes look for further ticks only if they reported an unhandled rejection.
  if (promises.length === 0 && host.major > 0 && host.major < 12) host.emit('end-drain');
}

const check = host.keep(afterCheckpoint);

exports.track = (promise, reason, isHandled) => {
  if (!isHandled) {
    unhandled.set(promise, reason);
    fresh.push(promise);
    host.emit('on-rejections', check);
  } else if (!unhandled.delete(promise) && reported.delete(promise)) {
    if (inTask) {
      host.platform.post(() => host.inSteps(host.platform.reportHandled(promise, reason)));
    } else {
      handledLate.push([promise, reason]);
      host.emit('on-rejections', check);
    }
  }
};
