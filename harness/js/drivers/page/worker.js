// The entry module of a worker. It reports to workers.js among the worker's own messages.
'use strict';

const { capture } = require('./console.js');
const { listen, patch } = require('./patch.js');
const { trackPlatform } = require('./platform.js');
const { createTracker } = require('./tracker.js');
const { trackWork } = require('./work.js');

function start() {
  const post = postMessage.bind(self);
  const report = (kind, detail) => post({ loopdiff: [kind, detail] });
  let received = 0;

  const tracker = createTracker(
    () => report('quiet', received),
    () => report('busy'),
  );
  trackWork(tracker);
  trackPlatform(tracker);
  // An uncaught error goes on to the page, which prints it.
  capture(['unhandledrejection'], (line) => report('line', line));
  listen(self, ['message', 'messageerror'], ({ ports }) => {
    if (ports.length > 0) report('ports');
    received += 1;
    tracker.stir();
  });
  patch(self, 'close', (call, args) => {
    report('closed');
    call(args);
  });
  tracker.stir();
}

module.exports = { start };
