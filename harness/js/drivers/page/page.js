// The entry module of a page. It runs ahead of the program and reports to the harness.
'use strict';

const { capture, replaceDialogs } = require('./console.js');
const { trackFrames } = require('./frames.js');
const { listen, noticing, patch, patchAccessor } = require('./patch.js');
const { trackPlatform } = require('./platform.js');
const { createTracker } = require('./tracker.js');
const { trapPlatform } = require('./traps.js');
const { trackWork } = require('./work.js');
const { trackWorkers } = require('./workers.js');

const { stringify } = JSON;

const PARTING_EVENTS = ['beforeunload', 'pagehide', 'pageswap', 'unload', 'visibilitychange'];

function connect({ run, maxLines, maxBytes }) {
  const transmit = self.loopdiffReport;
  delete self.loopdiffReport;
  const send = (kind, text = '') => transmit(`${run} ${kind} ${text}`);
  let lines = 0;
  let size = 0;

  // Each line goes out at once, so that a hang loses none. Only strings are serialised, so that no
  // `toJSON` of the program's is called.
  function line(text) {
    if (lines > maxLines || size > maxBytes) return;
    lines += 1;
    size += text.length + 1;
    send('lines', stringify(text.slice(0, maxBytes + 1).toWellFormed()));
  }

  return { send, line };
}

/** Ends the run at whatever would replace the page. */
function stopAtNavigation(send) {
  patch(self, 'close', () => send('navigation'));
  listen(self, ['pagehide'], (event) => event.isTrusted && send('navigation'));
  if (self.navigation) {
    listen(
      navigation,
      ['navigate'],
      (event) => event.destination.sameDocument || send('navigation'),
    );
  }
}

/** Returns a function that says whether the program may have left state for the tab's next page. */
function watchLastingState() {
  let touched = false;
  const touch = noticing(() => (touched = true));
  const doors = [
    [self, ['caches', 'cookieStore', 'history', 'indexedDB', 'localStorage', 'sessionStorage']],
    [Navigator.prototype, ['locks', 'serviceWorker', 'storage', 'storageBuckets']],
    [HTMLIFrameElement.prototype, ['contentDocument', 'contentWindow']],
  ];
  for (const [owner, names] of doors)
    for (const name of names) patchAccessor(owner, name, 'get', touch);
  patchAccessor(Document.prototype, 'cookie', 'set', touch);
  patchAccessor(self, 'name', 'set', touch);
  patchAccessor(self, 'navigation', 'get', touch);
  patch(self, 'open', touch);
  // Chrome lets a busy worker run for two more seconds, beside the tab's next pages.
  patch(Worker.prototype, 'terminate', touch);
  return () => touched || window[0] !== undefined;
}

function clickTarget() {
  const button = document.querySelector('button');
  if (!button) return [1, 1];
  button.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = button.getBoundingClientRect();
  return [x + width / 2, y + height / 2].map(Math.floor);
}

/** @param {{run: number, light: boolean, click: boolean, maxLines: number, maxBytes: number}} settings */
function start(settings, bundle) {
  const { send, line } = connect(settings);
  const { href } = location;
  let clickPending = settings.click;
  let leftState = () => false;
  let finished = false;
  const tabState = () => (leftState() || location.href !== href ? 'used' : 'clean');

  const tracker = createTracker(() => {
    if (clickPending) {
      clickPending = false;
      listen(self, ['pointerup'], tracker.begin());
      send('click', clickTarget().join(' '));
    } else if (!finished) {
      finished = true;
      send('done', tabState());
    }
  });
  const print = capture(['error', 'unhandledrejection'], (text) => {
    line(text);
    tracker.stir();
  });
  replaceDialogs(print, () => send('dialog'));
  stopAtNavigation(send);
  trackWork(tracker);
  listen(self, ['pageshow'], tracker.begin());
  document.currentScript.remove();

  if (settings.light) {
    trapPlatform(() => {
      if (!finished) send('trapped', tabState());
      finished = true;
    });
  } else {
    // These would run as the tab's next page loads, and could leave something for it.
    listen(self, PARTING_EVENTS, (event) => finished && event.stopImmediatePropagation());
    trackFrames(tracker, print, send);
    trackPlatform(tracker);
    trackWorkers(tracker, print, bundle);
    leftState = watchLastingState();
  }
  // Input is dropped until the page has been drawn.
  if (settings.click) tracker.stir('frame');
  send('started');
}

module.exports = { start };
