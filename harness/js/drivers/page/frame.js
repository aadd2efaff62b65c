// The entry module of an `<iframe>`. It reports to frames.js in the page.
'use strict';

const { capture, replaceDialogs } = require('./console.js');
const { DOOR } = require('./frames.js');
const { trackPlatform } = require('./platform.js');
const { createTracker } = require('./tracker.js');
const { trackWork } = require('./work.js');
const { trackWorkers } = require('./workers.js');

/** A frame of another origin can only post its reports, so its lines arrive a task late. */
function connect() {
  try {
    const hear = top[DOOR];
    return (kind, detail) => hear?.(window, kind, detail);
  } catch {
    return (kind, detail) => top.postMessage({ loopdiff: [kind, detail] }, '*');
  }
}

function start(settings, bundle) {
  delete self.loopdiffReport;
  // A frame's first real document keeps the window of the empty one before it.
  if (DOOR in self) return;
  Object.defineProperty(self, DOOR, {});

  const report = connect();
  // It stays quiet until its program does something: in a sandbox, a probe may never run.
  const tracker = createTracker(
    () => report('quiet'),
    () => report('busy'),
  );
  const print = capture(['error', 'unhandledrejection'], (line) => report('line', line));
  replaceDialogs(print, () => report('dialog'));
  trackWork(tracker);
  trackPlatform(tracker);
  trackWorkers(tracker, print, bundle);
  report('started');
}

module.exports = { start };
