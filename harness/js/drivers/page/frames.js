// Follows what frame.js reports from each `<iframe>` of the page.
'use strict';

const { listen } = require('./patch.js');

/** The page's property through which a frame of the same origin reports at once. */
const DOOR = Symbol.for('loopdiff');

/**
 * @param {import('./tracker.js').Tracker} tracker
 * @param {(line: string) => void} print
 * @param {(reason: string) => void} stop
 */
function trackFrames(tracker, print, stop) {
  const busy = new Set();
  let hadFrames = false;

  function hear(frame, kind, detail) {
    if (kind === 'line') print(detail);
    if (kind === 'dialog') stop(kind);
    if (kind === 'busy') busy.add(frame);
    if (kind === 'quiet' || kind === 'started') busy.delete(frame);
    // Nothing announces a frame's next document.
    tracker.stir('silence');
  }

  Object.defineProperty(self, DOOR, { value: hear });
  listen(self, ['message'], (event) => {
    const report = event.source !== window && event.data?.loopdiff;
    if (!report) return;
    event.stopImmediatePropagation();
    hear(event.source, ...report);
  });
  tracker.watch(() => {
    if (!hadFrames && window[0]) {
      hadFrames = true;
      tracker.stir('silence');
    }
    // The window of a frame that was removed is closed, and its timers never fire.
    return [...busy].some((frame) => frame && !frame.closed);
  });
}

module.exports = { DOOR, trackFrames };
