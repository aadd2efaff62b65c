// The end of the page's loading, which follows the script unless the parser pauses for other tasks.
'use strict';

const { Event, dispatch } = require('../web/events.js');

let readyState;

function* finishLoading() {
  readyState = 'interactive';
  yield* dispatch(require('./dom.js').document, new Event('DOMContentLoaded', { bubbles: true }), true);
  host.queue('request', () => {
    readyState = 'complete';
    host.inSteps(dispatch(host.global, new Event('load'), true));
  }, { trips: 0, label: 'load' });
}

// Follows the loading from now on, and says how far it is. Only the script itself knows that it has not ended.
exports.expect = () => {
  if (readyState !== undefined) return readyState;
  if (!host.platform.isInScript) host.unsupported("the page's loading, after its script");
  readyState = host.isModule ? 'interactive' : 'loading';
  host.queue('request', host.platform.unscheduled(() => host.inSteps(finishLoading())), { trips: 0, label: 'DOMContentLoaded' });
  return readyState;
};
