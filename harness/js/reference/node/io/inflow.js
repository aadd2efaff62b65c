// The reading side of a socket or an HTTP message: `data` and `end` events, at the ticks of Node's streams.
'use strict';

const { insideOf, isHeard, tick } = require('./emitter.js');

/** A subclass has an `outside` to emit on, and a `drained()` that emits `end`. */
class Inflow {
  /** Whether the stream has ever asked for data. Until then, what arrives waits for a tick. */
  hasAsked = false;
  /** Whether the last data has arrived, and whether `end` was emitted. */
  isComplete = false;
  readableEnded = false;
  isResuming = false;
  /** Whether `end` can no longer come. */
  isSilenced = false;
  readableFlowing = null;
  #chunks = [];
  #isText = false;

  get isEmpty() {
    return this.#chunks.length === 0;
  }

  listenedFor(type) {
    if (type === 'data' && this.readableFlowing !== false) this.resume();
  }

  setEncoding(encoding) {
    if (!/^utf-?8$/i.test(encoding)) host.unsupported(`the encoding ${encoding}`);
    if (!this.isEmpty) host.unsupported('setEncoding after data has arrived');
    this.#isText = true;
  }

  isPaused() {
    return this.readableFlowing === false;
  }

  pause() {
    this.readableFlowing = false;
  }

  resume() {
    // Releases differ in whether a destroyed socket flows, so that differs between the two variants.
    if (this.destroyed && host.variant() === 1) return;
    const wasFlowing = this.readableFlowing;
    this.readableFlowing = true;
    if (wasFlowing || this.isResuming) return;
    this.isResuming = true;
    tick(() => {
      this.ask();
      this.isResuming = false;
      this.#flow();
    });
  }

  pipe(destination, options) {
    const target = insideOf(destination);
    if (options !== undefined || !target.write || this.readableEnded) host.unsupported('that use of pipe');
    this.outside.once('end', () => destination.end());
    this.outside.on('data', (chunk) => destination.write(chunk));
    this.resume();
    return destination;
  }

  ask() {
    if (this.isComplete) this.#endIfEmpty();
    else this.hasAsked = true;
  }

  push(bytes) {
    const chunk = this.#isText ? bytes.toString() : bytes;
    const isAwaited = this.readableFlowing && this.hasAsked;
    // Only newer releases keep for a tick what nobody listens for, so that differs between the two variants.
    const isDirect = isAwaited && this.isEmpty && (isHeard(this.outside, 'data') || host.variant() === 1);
    if (isDirect) return this.outside.emit('data', chunk);
    this.#chunks.push(chunk);
    if (this.#chunks.reduce((size, { length }) => size + length, 0) >= 16_384) host.unsupported('a full stream buffer');
    return this.hasAsked && this.#chunks.length === 1 && tick(() => this.#flow());
  }

  complete() {
    this.isComplete = true;
    if (this.hasAsked) this.#flow();
    else if (this.readableFlowing || host.follows('http-unread-end', 'AfterResume')) tick(() => this.#flow());
  }

  #flow() {
    while (this.readableFlowing) {
      const chunk = this.#chunks.shift();
      this.ask();
      if (chunk === undefined) return;
      if (this.isSilenced && isHeard(this.outside, 'data')) host.unsupported('reading from a destroyed stream');
      this.outside.emit('data', chunk);
    }
  }

  #endIfEmpty() {
    if (!this.isEmpty || this.readableEnded) return;
    tick(() => {
      if (this.readableEnded || this.isSilenced) return;
      this.readableEnded = true;
      this.drained();
    });
  }
}

Inflow.METHODS = ['isPaused', 'pause', 'pipe', 'resume', 'setEncoding'];
Inflow.PROPERTIES = ['readableEnded', 'readableFlowing'];
Inflow.UNMODELLED = ['readable', 'pause', 'resume', 'newListener', 'removeListener'];

/** Iteration has no name that a guard could miss. */
Inflow.refuseIteration = ({ prototype }) => {
  prototype[Symbol.asyncIterator] = () => host.unsupported('iterating over a stream');
};

module.exports = Inflow;
