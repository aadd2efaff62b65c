// Tells the tracker about every kind of work that a program can start.
'use strict';

const { listen, patch, spy } = require('./patch.js');

const { apply } = Reflect;
const { then } = Promise.prototype;
const evaluate = eval;

/** Callbacks that have an id. The wrappers add no task and no microtask. */
function trackCallbacks(tracker) {
  function track(ends, request, { repeats = false, takesCode = false } = {}) {
    patch(self, request, (call, args) => {
      const [callback, ...rest] = args;
      const isFunction = typeof callback === 'function';
      if (!isFunction && !(takesCode && args.length > 0)) return call(args);
      function wrapper(...given) {
        if (!repeats) finish(ends, id);
        return isFunction ? apply(callback, this, given) : evaluate(String(callback));
      }
      const id = call([wrapper, ...rest]);
      ends.set(id, tracker.begin());
      return id;
    });
  }

  function finish(ends, id) {
    ends.get(id)?.();
    ends.delete(id);
  }

  function trackCancel(ends, cancel) {
    patch(self, cancel, (call, args) => {
      call(args);
      finish(ends, args[0] | 0);
    });
  }

  const [timers, frames, idlers] = [new Map(), new Map(), new Map()];
  track(timers, 'setTimeout', { takesCode: true });
  track(timers, 'setInterval', { takesCode: true, repeats: true });
  track(frames, 'requestAnimationFrame');
  track(idlers, 'requestIdleCallback');
  trackCancel(timers, 'clearTimeout');
  trackCancel(timers, 'clearInterval');
  trackCancel(frames, 'cancelAnimationFrame');
  trackCancel(idlers, 'cancelIdleCallback');
}

function trackScheduler(tracker) {
  patch(self.Scheduler?.prototype, 'postTask', (call, args) => {
    const [callback, options] = args;
    // A task without a delay is queued at once, so it runs ahead of the next probe.
    if (typeof callback !== 'function' || !(options?.delay > 0 && options.delay < Infinity)) {
      const result = call(args);
      tracker.stir();
      return result;
    }
    const end = tracker.begin();
    if (options.signal instanceof AbortSignal) listen(options.signal, ['abort'], end);
    if (options.signal?.aborted) end();
    const wrapper = () => {
      end();
      return callback();
    };
    return call([wrapper, options]);
  });
}

/**
 * Promises that the browser settles from a later task. The program gets a derived promise, because
 * a handler on its own would hide an unhandled rejection.
 */
function trackPromises(tracker) {
  const bodies = ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text'];
  const methods = [
    [self, ['fetch', 'createImageBitmap']],
    [Response.prototype, bodies],
    [Request.prototype, bodies],
    [Blob.prototype, bodies],
    [IDBFactory.prototype, ['databases']],
  ];
  for (const name of ['Cache', 'CacheStorage', 'CookieStore', 'StorageManager', 'SubtleCrypto']) {
    const owner = self[name]?.prototype ?? {};
    const isMethod = (key) => Object.getOwnPropertyDescriptor(owner, key).value;
    methods.push([owner, Object.keys(owner).filter(isMethod)]);
  }
  function around(call, args) {
    const promise = call(args);
    const end = tracker.begin();
    const pass = (value) => {
      end();
      return value;
    };
    const fail = (error) => {
      throw pass(error);
    };
    return apply(then, promise, [pass, fail]);
  }
  for (const [owner, names] of methods) for (const name of names) patch(owner, name, around);
}

/** Work that ends with an event. */
function trackEvents(tracker) {
  const until = (target, types) => listen(target, types, tracker.begin());
  const onSelf = (types) => (call, args, target) => {
    const result = call(args);
    if (target.readyState !== target.DONE) until(target, types);
    return result;
  };
  const onResult = (types) => (call, args) => {
    const target = call(args);
    until(target, types);
    return target;
  };
  patch(XMLHttpRequest.prototype, 'send', onSelf(['loadend']));
  for (const format of ['ArrayBuffer', 'BinaryString', 'DataURL', 'Text']) {
    patch(FileReader.prototype, `readAs${format}`, onSelf(['loadend']));
  }
  patch(AbortSignal, 'timeout', onResult(['abort']));
  patch(IDBFactory.prototype, 'open', onResult(['success', 'error']));
  patch(IDBFactory.prototype, 'deleteDatabase', onResult(['success', 'error']));
  patch(IDBDatabase.prototype, 'transaction', onResult(['complete', 'abort']));
}

/** Work that may never call back, and that a probe of the same kind comes after. */
function trackByProbes(tracker) {
  const needs = (probe) => (call, args) => {
    const result = call(args);
    tracker.stir(probe);
    return result;
  };
  if (self.window) patch(self, 'postMessage', needs());
  patch(MessagePort.prototype, 'postMessage', needs('port'));
  patch(MessagePort.prototype, 'start', needs('port'));
  spy(MessagePort.prototype, 'onmessage', 'set', () => tracker.stir('port'));
  patch(self.ResizeObserver?.prototype, 'observe', needs('frame'));
  patch(self.IntersectionObserver?.prototype, 'observe', needs('frame'));
}

function trackWork(tracker) {
  for (const track of [trackCallbacks, trackScheduler, trackPromises, trackEvents, trackByProbes]) {
    track(tracker);
  }
}

module.exports = { trackWork };
