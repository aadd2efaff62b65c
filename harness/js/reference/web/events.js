// `Event` and `EventTarget`, as Node and browsers have them.
'use strict';

const [NONE, CAPTURING, AT_TARGET, BUBBLING] = [0, 1, 2, 3];

// A target's optional methods: what comes after it on an event's path, and a notice that its listeners changed.
const PARENT = Symbol('parent');
const LISTENERS_CHANGED = Symbol('listeners changed');

const states = new WeakMap();
const registries = new WeakMap();

class Event {
  constructor(type, { bubbles = false, cancelable = false } = {}) {
    if (arguments.length === 0) host.unsupported('an Event without a type');
    states.set(this, {
      type: `${type}`,
      bubbles: Boolean(bubbles),
      cancelable: Boolean(cancelable),
      defaultPrevented: false,
      isTrusted: false,
      target: null,
      currentTarget: null,
      eventPhase: NONE,
    });
  }

  preventDefault() {
    const state = states.get(this);
    state.defaultPrevented ||= state.cancelable && !state.isPassive;
  }

  stopPropagation() {
    states.get(this).isStopped = true;
  }

  stopImmediatePropagation() {
    Object.assign(states.get(this), { isStopped: true, skipsListeners: true });
  }
}

function exposeState(prototype, names) {
  for (const name of names) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get() {
        return states.get(this)[name];
      },
    });
  }
}

exposeState(Event.prototype, ['type', 'bubbles', 'cancelable', 'defaultPrevented', 'isTrusted']);
exposeState(Event.prototype, ['target', 'currentTarget', 'eventPhase']);
host.guard(Event.prototype, 'Event');

// A subclass of `Event` with read-only fields, given with their defaults.
function eventClass(name, fields) {
  const Class = class extends Event {
    constructor(type, init = {}) {
      super(type, init);
      for (const [field, fallback] of Object.entries(fields)) {
        states.get(this)[field] = field in init ? init[field] : fallback;
      }
    }
  };
  exposeState(Class.prototype, Object.keys(fields));
  host.guard(Class.prototype, name);
  return Object.defineProperty(Class, 'name', { value: name });
}

function listenersOf(target, type) {
  if (!registries.has(target)) registries.set(target, new Map());
  const registry = registries.get(target);
  if (!registry.has(type)) registry.set(type, []);
  return registry.get(type);
}

function remove(target, type, listener) {
  const listeners = listenersOf(target, type);
  if (listener === undefined || listener.isRemoved) return;
  listener.isRemoved = true;
  listeners.splice(listeners.indexOf(listener), 1);
  target[LISTENERS_CHANGED]?.(type, listeners.length);
}

const capturesWith = (options) => Boolean(typeof options === 'object' ? options?.capture : options);

const find = (target, type, callback, options) =>
  listenersOf(target, type).find((old) => old.callback === callback && old.captures === capturesWith(options));

// `invoke` calls the listener with an event, in place of the usual way.
function listen(target, type, callback, options, invoke) {
  if (callback === null || callback === undefined) {
    if (host.isNode) host.unsupported('addEventListener without a listener');
    return;
  }
  const { once, passive, signal } = typeof options === 'object' ? (options ?? {}) : {};
  if (signal?.aborted || find(target, type, callback, options)) return;
  const listener = { callback, captures: capturesWith(options), once, passive, invoke, place: host.place() };
  const count = listenersOf(target, type).push(listener);
  target[LISTENERS_CHANGED]?.(type, count);
  signal?.addEventListener('abort', () => remove(target, type, listener));
}

const unlisten = (target, type, callback, options) => remove(target, type, find(target, type, callback, options));

function call(listener, target, event) {
  const { callback, invoke, place } = listener;
  const { type, isTrusted } = states.get(event);
  host.noteListener(type === 'click' && isTrusted ? 'real click' : `${type} listener`, place);
  try {
    let result;
    if (invoke) result = invoke(event);
    else result = typeof callback === 'function' ? callback.call(target, event) : callback.handleEvent(event);
    if (host.isNode && typeof result?.then === 'function') result.then(undefined, host.platform.reportListenerError);
  } catch (error) {
    host.platform.reportListenerError(error);
  }
}

function* callListeners(target, event, isWanted) {
  const state = states.get(event);
  const live = listenersOf(target, state.type);
  const listeners = [...live];
  for (const listener of listeners) {
    if (listener.isRemoved || !isWanted(listener)) continue;
    // Node walks a linked list, so it reaches new listeners unless the last one added them.
    const reachesNew = host.isNode && listener !== live[live.length - 1];
    if (listener.once) remove(target, state.type, listener);
    Object.assign(state, { currentTarget: target, isPassive: listener.passive && !host.isNode });
    call(listener, target, event);
    state.isPassive = false;
    yield;
    if (state.skipsListeners) return;
    if (reachesNew) listeners.push(...live.filter((added) => !listeners.includes(added)));
  }
}

// Yields after each listener, which is where a browser runs microtasks if no script is running.
function* dispatch(target, event, isTrusted) {
  const state = states.get(event);
  if (state?.eventPhase !== NONE) host.unsupported('dispatchEvent of something that is no idle Event');
  Object.assign(state, { target, isTrusted });
  const path = [];
  for (let step = target; step; step = step[PARENT]?.()) path.push(step);
  const passes = host.isNode ? [[path, null]] : [[[...path].reverse(), true], [state.bubbles ? path : [target], false]];
  for (const [targets, captures] of passes) {
    for (const current of targets) {
      if (state.isStopped && !host.isNode) break;
      state.eventPhase = current === target ? AT_TARGET : captures ? CAPTURING : BUBBLING;
      yield* callListeners(current, event, (listener) => captures === null || listener.captures === captures);
    }
  }
  Object.assign(state, { eventPhase: NONE, currentTarget: null, isStopped: false, skipsListeners: false });
}

// Dispatches while a script is running, so with no microtasks between the listeners.
function dispatchNow(target, event, isTrusted) {
  Array.from(dispatch(target, event, isTrusted));
  return !event.defaultPrevented;
}

class EventTarget {
  addEventListener(type, callback, options) {
    listen(this ?? host.global, `${type}`, callback, options);
  }

  removeEventListener(type, callback, options) {
    unlisten(this ?? host.global, `${type}`, callback, options);
  }

  dispatchEvent(event) {
    return dispatchNow(this ?? host.global, event, false);
  }
}
host.guard(EventTarget.prototype, 'EventTarget');

// Defines `on${type}`. `invoke` calls its function with a target and an event.
function defineHandler(owner, type, invoke = (handler, target, event) => handler.call(target, event)) {
  const handlers = new WeakMap();
  Object.defineProperty(owner, `on${type}`, {
    configurable: true,
    get() {
      return handlers.get(this) ?? null;
    },
    set(handler) {
      const isFunction = typeof handler === 'function';
      handlers.set(this, isFunction ? handler : null);
      if (!isFunction) {
        unlisten(this, type, handlers);
        return;
      }
      listen(this, type, handlers, false, (event) => {
        const result = invoke(handlers.get(this), this, event);
        if (result === false && !host.isNode) event.preventDefault();
        return result;
      });
      this[LISTENERS_CHANGED]?.(type, listenersOf(this, type).length, true);
    },
  });
}

module.exports = {
  Event,
  EventTarget,
  CustomEvent: eventClass('CustomEvent', { detail: null }),
  MessageEvent: eventClass('MessageEvent', { data: null }),
  LISTENERS_CHANGED,
  PARENT,
  defineHandler,
  dispatch,
  dispatchNow,
  eventClass,
  listen,
  listenersOf,
  unlisten,
};
