// The globals whose work is all known to work.js. The rest are "the platform".
'use strict';

// `Atomics` and `FinalizationRegistry` call back from tasks of their own, and are left out.
const LANGUAGE = `AggregateError Array ArrayBuffer AsyncDisposableStack BigInt BigInt64Array
  BigUint64Array Boolean DataView Date DisposableStack Error EvalError Float16Array Float32Array
  Float64Array Function Int16Array Int32Array Int8Array InternalError Intl Iterator JSON Map Math
  Number Object Promise Proxy RangeError ReferenceError Reflect RegExp Set String SuppressedError
  Symbol SyntaxError TypeError URIError Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap
  WeakRef WeakSet decodeURI decodeURIComponent encodeURI encodeURIComponent escape eval globalThis
  isFinite isNaN parseFloat parseInt unescape`;

const LOOP = `AbortController AbortSignal CustomEvent DOMException ErrorEvent Event EventTarget
  MessageChannel MessageEvent MessagePort PromiseRejectionEvent Scheduler TaskController TaskSignal
  alert atob btoa cancelAnimationFrame cancelIdleCallback clearInterval clearTimeout close confirm
  console onerror onmessage onrejectionhandled onunhandledrejection performance postMessage print
  prompt queueMicrotask reportError requestAnimationFrame requestIdleCallback scheduler self
  setInterval setTimeout structuredClone`;

const KNOWN = new Set(`${LANGUAGE} ${LOOP}`.split(/\s+/));

/** @returns {string[]} The names of this realm's other globals. */
const platformNames = () => Object.getOwnPropertyNames(self).filter((name) => !KNOWN.has(name));

/** The events of a window that follow from work that is counted. */
const LOOP_EVENTS = ['error', 'message', 'rejectionhandled', 'unhandledrejection'];

module.exports = { LOOP_EVENTS, platformNames };
