// Starts each worker with worker.js ahead of its own script, and follows what that reports.
'use strict';

const { listen, patch } = require('./patch.js');

const { createObjectURL } = URL;
const scriptUrl = (code) => createObjectURL(new Blob([code], { type: 'text/javascript' }));

function trackWorkers(tracker, print, bundle) {
  // A program may revoke its URL as soon as the constructor has returned.
  const blobs = new Map();
  patch(URL, 'createObjectURL', (call, args) => {
    const url = call(args);
    blobs.set(url, args[0]);
    return url;
  });

  function startingScript(url, options) {
    const given = String(url);
    const own = blobs.has(given) ? scriptUrl(blobs.get(given)) : new URL(given, location.href);
    const urls = [scriptUrl(bundle('worker.js')), own].map((script) => JSON.stringify(script));
    const isModule = options?.type === 'module';
    return scriptUrl(isModule ? `import ${urls.join('; import ')};` : `importScripts(${urls});`);
  }

  function follow(worker) {
    let end = tracker.begin();
    let sent = 0;
    let ended = false;
    function stop() {
      ended = true;
      end();
    }
    function restart() {
      end();
      end = tracker.begin();
    }

    listen(worker, ['message'], (event) => {
      const [kind, detail] = event.data?.loopdiff ?? [];
      if (kind) event.stopImmediatePropagation();
      if (kind === 'line') print(detail);
      if (kind === 'quiet' && detail === sent) end();
      if (kind === 'busy' && !ended) restart();
      if (kind === 'closed') stop();
      // What goes over a port wakes a worker without the page's knowing.
      if (kind === 'ports' || event.ports.length > 0) tracker.stir('silence');
    });
    // An event without a message means that the script did not load.
    listen(worker, ['error'], (event) => event.message === undefined && stop());
    patch(worker, 'terminate', (call, args) => {
      call(args);
      stop();
    });
    patch(worker, 'postMessage', (call, args) => {
      call(args);
      sent += 1;
      if (!ended) restart();
    });
    return worker;
  }

  self.Worker = new Proxy(Worker, {
    construct: (Native, [url, options], target) =>
      follow(Reflect.construct(Native, [startingScript(url, options), options], target)),
  });
}

module.exports = { trackWorkers };
