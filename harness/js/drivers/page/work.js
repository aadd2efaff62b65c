// Tells the tracker about the event loop's own work: timers, frames, tasks and messages.
'use strict';

const { listen, noticing, patch, patchAccessor } = require('./patch.js');

const { apply } = Reflect;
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

/** Work that may never call back, and that a probe of the same kind comes after. */
function trackMessages(tracker) {
  const followPort = noticing(() => tracker.stir('port'));
  patch(MessagePort.prototype, 'postMessage', followPort);
  patch(MessagePort.prototype, 'start', followPort);
  patchAccessor(MessagePort.prototype, 'onmessage', 'set', followPort);
  // A wrapper around the window's `postMessage` would become the `source` of a frame's message.
  listen(self, ['message'], () => tracker.stir());
}

/** @param {import('./tracker.js').Tracker} tracker */
function trackWork(tracker) {
  trackCallbacks(tracker);
  trackScheduler(tracker);
  trackMessages(tracker);
  const untilAbort = (_, __, signal) => listen(signal, ['abort'], tracker.begin());
  patch(AbortSignal, 'timeout', noticing(untilAbort));
}

module.exports = { trackWork };
