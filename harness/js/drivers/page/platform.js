// Tells the tracker about work that the rest of the platform does for a program.
//
// The browser gets back to a program through a promise, a callback or an event. So every method
// and every handler property is wrapped, and no list of APIs needs to be complete.
'use strict';

const { platformNames } = require('./globals.js');
const { trackListeners } = require('./listeners.js');
const { listen, noticing, patch, patchAccessor } = require('./patch.js');
const { trackPromises } = require('./promises.js');

const { apply, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;

/** Attributes that hold a promise, which may be meant never to settle, or a port to another thread. */
const OPEN_ENDED = ['closed', 'finished', 'loaded', 'port', 'ready'];

const isFunction = (value) => typeof value === 'function';

/** Every object that holds the platform's methods, with the name of its interface. */
function* owners() {
  for (const name of platformNames()) {
    const { value } = /^[A-Z]/.test(name) ? getOwnPropertyDescriptor(self, name) : {};
    if (Object(value) !== value) continue;
    yield [value, name];
    if (value.prototype) yield [value.prototype, name];
  }
}

function trackMembers(tracker, noticeListener) {
  const followPromise = trackPromises(tracker);
  const wrapped = new WeakSet();
  const awaitSilence = () => tracker.stir('silence');
  let browserFeedsStreams = false;

  const method = noticing((_, args, result) => {
    if (!followPromise(result) && args.some(isFunction)) awaitSilence();
    if (result?.[Symbol.asyncIterator] && result.next) wrapMembers(getPrototypeOf(result), method);
  });
  // A read from a stream that only the program feeds may be meant to wait for ever.
  const streamMethod = noticing((_, __, result) => {
    if (browserFeedsStreams) followPromise(result);
    if (result?.next) wrapMembers(getPrototypeOf(result), streamMethod);
  });
  const openEnded = noticing(awaitSilence);

  function wrapMembers(owner, around, names = Object.keys(owner)) {
    if (wrapped.has(owner)) return;
    wrapped.add(owner);
    for (const name of names) {
      const { value, get, set } = getOwnPropertyDescriptor(owner, name);
      if (isFunction(value)) {
        // The first calls back at once, and the second waits for the program.
        if (name !== 'forEach' && name !== 'whenDefined') patch(owner, name, around);
      } else if (set && name.startsWith('on')) {
        const notice = (target, [handler]) => handler && noticeListener(target, name.slice(2));
        patchAccessor(owner, name, 'set', noticing(notice));
      } else if (get && owner !== self && OPEN_ENDED.includes(name)) {
        patchAccessor(owner, name, 'get', openEnded);
      }
    }
  }

  for (const [owner, name] of owners()) {
    wrapMembers(owner, /^(Read|Writ)ableStream/.test(name) ? streamMethod : method);
  }
  wrapMembers(
    self,
    method,
    platformNames().filter((name) => /^[a-z]/.test(name)),
  );
  patch(ReadableStream.prototype, Symbol.asyncIterator, streamMethod);

  const feeds = noticing(() => (browserFeedsStreams = true));
  patch(Blob.prototype, 'stream', feeds);
  for (const name of ['Request', 'Response'])
    patchAccessor(self[name].prototype, 'body', 'get', feeds);
  for (const name of ['CompressionStream', 'DecompressionStream']) {
    patchAccessor(self[name].prototype, 'readable', 'get', feeds);
  }
  patch(BroadcastChannel.prototype, 'postMessage', openEnded);
  patch(
    Atomics,
    'waitAsync',
    noticing((_, __, { value }) => followPromise(value)),
  );
}

/** Work whose end is known, and that therefore needs no wait for silence. */
function trackEndings(tracker) {
  const until = (target, types) => listen(target, types, tracker.begin());
  const onSelf = (types) =>
    noticing((target) => target.readyState !== target.DONE && until(target, types));
  const onResult = (types) => noticing((_, __, target) => until(target, types));
  patch(XMLHttpRequest.prototype, 'send', onSelf(['loadend']));
  for (const format of ['ArrayBuffer', 'BinaryString', 'DataURL', 'Text']) {
    patch(FileReader.prototype, `readAs${format}`, onSelf(['loadend']));
  }
  patch(IDBFactory.prototype, 'open', onResult(['success', 'error']));
  patch(IDBFactory.prototype, 'deleteDatabase', onResult(['success', 'error']));
  patch(IDBDatabase.prototype, 'transaction', onResult(['complete', 'abort']));
  patch(self.HTMLCanvasElement?.prototype, 'toBlob', (call, [callback, ...rest]) => {
    if (!isFunction(callback)) return call([callback, ...rest]);
    function wrapper(...given) {
      end();
      apply(callback, this, given);
    }
    call([wrapper, ...rest]);
    const end = tracker.begin();
  });
}

/** Observers got their callbacks from a constructor, which cannot be wrapped without showing. */
function trackObservers(tracker) {
  const probes = {
    Resize: 'frame',
    Intersection: 'frame',
    Performance: 'silence',
    Reporting: 'silence',
  };
  for (const [kind, probe] of Object.entries(probes)) {
    patch(
      self[`${kind}Observer`]?.prototype,
      'observe',
      noticing(() => tracker.stir(probe)),
    );
  }
}

/** @param {import('./tracker.js').Tracker} tracker */
function trackPlatform(tracker) {
  trackMembers(tracker, trackListeners(tracker));
  trackEndings(tracker);
  trackObservers(tracker);
  // The server's policy reports every load but those of `fetch`, XHR and workers. A worker's own
  // script is the one from a blob.
  listen(self, ['securitypolicyviolation'], (event) => {
    if (event.disposition !== 'report') return;
    event.stopImmediatePropagation();
    if (self.window || event.blockedURI !== 'blob') tracker.stir('silence');
  });
}

module.exports = { trackPlatform };
