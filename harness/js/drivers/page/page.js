// The entry module of a page. It runs ahead of the program and reports to the harness.
'use strict';

const { capture } = require('./console.js');
const { listen, patch, spy } = require('./patch.js');
const { createTracker } = require('./tracker.js');
const { trackWork } = require('./work.js');
const { trackWorkers } = require('./workers.js');

const { stringify } = JSON;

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

/** Ends the run at whatever would block the page or replace it. */
function stopAtInterruptions(send) {
  for (const dialog of ['alert', 'confirm', 'prompt', 'print']) {
    patch(self, dialog, () => send('dialog'));
  }
  patch(self, 'close', () => send('navigation'));
  listen(self, ['pagehide'], (event) => event.isTrusted && send('navigation'));
  if (self.navigation) {
    listen(navigation, ['navigate'], (event) => event.destination.sameDocument || send('navigation'));
  }
}

/** Returns a function that says whether the program may have left state for the tab's next page. */
function watchLastingState() {
  const { href } = location;
  let touched = false;
  const touch = () => (touched = true);
  const doors = [
    [self, ['caches', 'cookieStore', 'history', 'indexedDB', 'localStorage', 'sessionStorage']],
    [Navigator.prototype, ['locks', 'serviceWorker', 'storage', 'storageBuckets']],
    [HTMLIFrameElement.prototype, ['contentDocument', 'contentWindow']],
  ];
  for (const [owner, names] of doors) for (const name of names) spy(owner, name, 'get', touch);
  spy(Document.prototype, 'cookie', 'set', touch);
  spy(self, 'name', 'set', touch);
  spy(self, 'navigation', 'get', touch);
  patch(self, 'open', (call, args) => touch() && call(args));
  return () => touched || location.href !== href || self[0] !== undefined;
}

function clickTarget() {
  const button = document.querySelector('button');
  if (!button) return [1, 1];
  button.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = button.getBoundingClientRect();
  return [x + width / 2, y + height / 2].map(Math.floor);
}

function start(settings, bundle) {
  const { send, line } = connect(settings);
  let clickPending = settings.click;

  const tracker = createTracker(() => {
    if (!clickPending) return send('done', leftState() ? 'used' : 'clean');
    clickPending = false;
    listen(self, ['pointerup'], tracker.begin());
    send('click', clickTarget().join(' '));
  });
  const print = capture(['error', 'unhandledrejection'], (text) => {
    line(text);
    tracker.stir();
  });
  trackWork(tracker);
  trackWorkers(tracker, print, bundle);
  stopAtInterruptions(send);
  const leftState = watchLastingState();

  listen(self, ['pageshow'], tracker.begin());
  // Input is dropped until the page has been drawn.
  if (settings.click) tracker.stir('frame');
  if (settings.grace) tracker.stir('grace');
  document.currentScript.remove();
  send('started');
}

module.exports = { start };
