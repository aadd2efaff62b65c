// Decides what to wait for when a program listens for an event.
'use strict';

const { LOOP_EVENTS } = require('./globals.js');
const { listen, noticing, patch } = require('./patch.js');

/** Targets whose events all follow from work that is counted. */
const COUNTED = `AbortSignal FileReader IDBDatabase IDBRequest IDBTransaction MessagePort Worker
  XMLHttpRequestEventTarget`.split(/\s+/);
/** Events that only a user or the program itself causes. */
const INPUT = /^((dbl|aux)?click|(mouse|pointer|key|touch)\w+|input|submit)$/;
/** A page is not quiet before these. */
const PAGE_LOAD = ['load', 'pageshow', 'readystatechange'];

/** @param {import('./tracker.js').Tracker} tracker */
function trackAnimations(tracker) {
  const started = new Set();
  let countsIterations = false;
  const isRunning = ({ playState, playbackRate, effect, timeline }) =>
    playState === 'running' &&
    playbackRate !== 0 &&
    timeline === document.timeline &&
    (countsIterations || effect?.getComputedTiming().endTime < Infinity);
  // The document does not list those of an element outside it.
  patch(
    Element.prototype,
    'animate',
    noticing((_, __, animation) => started.add(animation)),
  );
  patch(
    Animation.prototype,
    'play',
    noticing((animation) => started.add(animation)),
  );
  tracker.watch(() => [...started, ...document.getAnimations()].some(isRunning));
  return () => (countsIterations = true);
}

/**
 * @param {import('./tracker.js').Tracker} tracker
 * @returns {(target: EventTarget, type: string) => void} To be told of each handler that is set.
 */
function trackListeners(tracker) {
  const counted = COUNTED.map((name) => self[name]);
  const { HTMLImageElement, HTMLMediaElement } = self;
  const countIterations = self.window && trackAnimations(tracker);
  const stir = () => tracker.stir();

  function isForeseen(target, type) {
    if (!(`on${type}` in target) || INPUT.test(type)) return true;
    if (target === self && LOOP_EVENTS.includes(type)) return true;
    if ((target === self || target === self.document) && PAGE_LOAD.includes(type)) return true;
    return counted.some((kind) => target instanceof kind);
  }

  function notice(receiver, type) {
    const target = receiver ?? self;
    if (isForeseen(target, type)) return;
    listen(target, [type], stir);
    tracker.stir('silence');
    if (!self.window) return;
    if (type === 'animationiteration') countIterations();
    if (target instanceof HTMLImageElement) {
      tracker.watch(() => !target.complete && target.loading !== 'lazy');
    } else if (target instanceof HTMLMediaElement) {
      tracker.watch(() => !target.paused && !target.ended && !target.error);
    }
  }

  const onAdd = (target, [type]) => notice(target, String(type));
  patch(EventTarget.prototype, 'addEventListener', noticing(onAdd));
  return notice;
}

module.exports = { trackListeners };
