// `fetch`, against the harness's own server.
'use strict';

const afterNetwork = (answer) =>
  new Promise((resolve) => host.queue('request', host.platform.unscheduled(() => resolve(answer)), { trips: 1, label: 'fetch' }));

exports.fetch = (url, options) => {
  if (url !== '/ping' || options !== undefined) host.unsupported("fetch of anything but '/ping'");
  host.slow(2);
  let bodyUsed = false;
  const text = () => {
    if (bodyUsed) host.unsupported("reading a response's body twice");
    bodyUsed = true;
    return afterNetwork('pong');
  };
  return afterNetwork(host.guard({ ok: true, status: 200, text }, 'Response'));
};
