// `MutationObserver` and `ResizeObserver`.
'use strict';

const { PARENT } = require('../web/events.js');

// In creation order: each observer, its callback, what it watches and its undelivered records.
const watchers = [];
let isDeliveryQueued = false;
let measuresLayout = 0;

function deliver() {
  isDeliveryQueued = false;
  const active = watchers.filter((watcher) => watcher.isActive);
  for (const watcher of active) watcher.isActive = false;
  for (const { observer, callback } of active) {
    const records = observer.takeRecords();
    try {
      if (records.length > 0) callback.call(observer, records, observer);
    } catch (error) {
      host.platform.reportError(error);
    }
  }
}

function wants(options, { type, attributeName }) {
  return options[type] && (type !== 'attributes' || (options.attributeFilter?.includes(attributeName) ?? true));
}

// Tells the observers of a change to `target`.
function notify(target, change, oldValue = null) {
  if (measuresLayout > 0 && target.isConnected) host.unsupported('changing a page that a ResizeObserver watches');
  for (const watcher of watchers) {
    const matching = [];
    for (let node = target; node; node = node[PARENT]?.()) {
      const options = watcher.targets.get(node);
      if (options && (node === target || options.subtree) && wants(options, change)) matching.push(options);
    }
    if (matching.length === 0) continue;
    const keepsOld = matching.some((options) => options[change.type === 'attributes' ? 'attributeOldValue' : 'characterDataOldValue']);
    const record = { target, attributeName: null, addedNodes: [], removedNodes: [], ...change, oldValue: keepsOld ? oldValue : null };
    watcher.records.push(host.guard(record, 'MutationRecord'));
    watcher.isActive = true;
    if (!isDeliveryQueued) host.natives.queueMicrotask(bound(deliver));
    isDeliveryQueued = true;
  }
}

const bound = (job) => (host.followsContinuations ? require('../web/continuations.js').bind('MutationObserver', job) : job);

class MutationObserver {
  #watcher;

  constructor(callback) {
    if (typeof callback !== 'function') host.unsupported('a MutationObserver without a function');
    this.#watcher = { observer: this, callback, targets: new Map(), records: [], isActive: false };
    watchers.push(this.#watcher);
  }

  observe(target, given = {}) {
    const options = {
      attributes: given.attributeOldValue !== undefined || given.attributeFilter !== undefined,
      characterData: given.characterDataOldValue !== undefined,
      ...given,
    };
    if (!target?.nodeType || !(options.attributes || options.characterData || options.childList)) {
      host.unsupported('MutationObserver.observe with these arguments');
    }
    this.#watcher.targets.set(target, options);
  }

  disconnect() {
    this.#watcher.targets.clear();
    this.takeRecords();
  }

  takeRecords() {
    return this.#watcher.records.splice(0);
  }
}

// Only the first observation is modelled: an element in the page always gets one.
class ResizeObserver {
  #callback;
  #observed = new Set();
  #undelivered = [];

  constructor(callback) {
    this.#callback = callback;
  }

  observe(target) {
    if (!target?.isConnected) host.unsupported('a ResizeObserver of an element outside the page');
    if (this.#observed.has(target)) return;
    this.#observed.add(target);
    measuresLayout += 1;
    if (this.#undelivered.push(target) === 1) host.queue('layout', host.platform.unscheduled(() => this.#deliver()));
  }

  #deliver() {
    const targets = this.#undelivered.splice(0).filter((target) => this.#observed.has(target));
    const entries = targets.map((target) => host.guard({ target }, 'ResizeObserverEntry'));
    if (entries.length > 0) this.#callback(entries, this);
  }

  unobserve(target) {
    if (this.#observed.delete(target)) measuresLayout -= 1;
  }

  disconnect() {
    for (const target of this.#observed) this.unobserve(target);
  }
}

module.exports = { MutationObserver, ResizeObserver, notify };
