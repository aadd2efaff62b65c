// `AbortController` and `AbortSignal`.
'use strict';

const { Event, EventTarget, defineHandler, dispatch } = require('./events.js');

const states = new WeakMap();

function exception(name, onNode, inBrowser) {
  const { DOMException } = require('./dom-exception.js');
  return new DOMException(host.isNode ? onNode : inBrowser, name);
}

const defaultReason = () => exception('AbortError', 'This operation was aborted', 'signal is aborted without reason');

function* abort(signal, reason) {
  if (signal.aborted) return;
  const all = [signal, ...states.get(signal).followers.filter((follower) => !follower.aborted)];
  for (const each of all) Object.assign(states.get(each), { aborted: true, reason });
  for (const each of all) {
    for (const reaction of states.get(each).reactions) reaction();
    yield* dispatch(each, new Event('abort'), true);
  }
}

class AbortSignal extends EventTarget {
  constructor() {
    super();
    states.set(this, { aborted: false, followers: [], reactions: [], sources: [this] });
  }

  get aborted() {
    return states.get(this).aborted;
  }

  get reason() {
    return states.get(this).reason;
  }

  throwIfAborted() {
    if (this.aborted) throw states.get(this).reason;
  }

  static abort(reason = defaultReason()) {
    const signal = new AbortSignal();
    Object.assign(states.get(signal), { aborted: true, reason });
    return signal;
  }

  static timeout(ms) {
    if (!Number.isInteger(ms) || ms < 0) host.unsupported('AbortSignal.timeout with this delay');
    const signal = new AbortSignal();
    const steps = () => abort(signal, exception('TimeoutError', 'The operation was aborted due to timeout', 'signal timed out'));
    if (host.isNode) require('../node/timers.js').setTimeout(() => Array.from(steps()), ms).unref();
    else host.platform.post(() => host.inSteps(steps()), 'AbortSignal.timeout', ms);
    return signal;
  }

  static any(signals) {
    const all = [...signals];
    const signal = new AbortSignal();
    const aborted = all.find((source) => source.aborted);
    const sources = new Set(all.flatMap((source) => states.get(source).sources));
    Object.assign(states.get(signal), { sources: [...sources] }, aborted && { aborted: true, reason: aborted.reason });
    for (const source of sources) states.get(source).followers.push(signal);
    return signal;
  }
}
defineHandler(AbortSignal.prototype, 'abort');
host.guard(AbortSignal.prototype, 'AbortSignal.prototype');
host.guard(AbortSignal, 'AbortSignal');

class AbortController {
  #signal = new AbortSignal();

  get signal() {
    return this.#signal;
  }

  abort(reason = defaultReason()) {
    Array.from(abort(this.#signal, reason));
  }
}
host.guard(AbortController.prototype, 'AbortController');

// Calls `reaction` when the signal aborts, before any of its listeners.
const onAbort = (signal, reaction) => states.get(signal).reactions.push(reaction);

module.exports = { AbortController, AbortSignal, onAbort };
