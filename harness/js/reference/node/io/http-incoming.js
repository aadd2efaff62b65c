// `http.IncomingMessage`, and the reading of messages from a socket.
//
// Messages travel as records, not text: `{ head }`, then any `{ bytes, isChunk }`, then `{ isEnd }`.
'use strict';

const { EventEmitter, insides, isHeard, publish, tick } = require('./emitter.js');
const Inflow = require('./inflow.js');

// Whether a message is destroyed after its end, or with its connection, and then emits `close`.
const isSelfClosing = host.follows('http-close', 'TickAfterEnd', 'TwoTicksAfterEnd');
// Some releases drop an idle connection a second before its five are over, and their servers a second
// after. It differs between the two variants, so that an output which depends on it is noticed.
const KEEP_ALIVE_MARGIN_MS = 1000 * (1 - host.variant());

const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

class IncomingMessage extends EventEmitter {}

class Incoming extends Inflow {
  aborted = false;
  isDumped = false;
  /** What Node itself does on `end`, before the program's listeners. */
  onEnd = () => {};

  constructor(socket, { headers, ...fields }) {
    super();
    this.socket = socket.outside;
    this.connection = socket.outside;
    this.outside = Object.create(IncomingMessage.prototype);
    insides.set(this.outside, this);
    const blank = { url: '', method: null, statusCode: null, statusMessage: null, httpVersion: '1.1' };
    for (const [name, value] of Object.entries({ ...blank, ...fields, headers })) {
      Object.defineProperty(this.outside, name, { value, writable: true, enumerable: true });
    }
  }

  /** Throws away a body that the program does not read. */
  dump() {
    this.isDumped = true;
    this.outside.removeAllListeners('data');
    if (this.isComplete && this.isEmpty && host.follows('http-unread-end', 'NextTick')) this.ask();
    else this.resume();
  }

  drained() {
    this.onEnd();
    this.outside.emit('end');
    if (isSelfClosing) this.#closeSoon(undefined, host.follows('http-close', 'TwoTicksAfterEnd'));
  }

  #closeSoon(error, takesExtraTick) {
    const close = () => {
      this.isSilenced = true;
      if (error && isHeard(this.outside, 'error')) this.outside.emit('error', error);
      this.outside.emit('close');
    };
    tick(takesExtraTick ? () => tick(close) : close);
  }

  /** The connection is gone. */
  abort() {
    host.declineInGap('an aborted HTTP message');
    if (isSelfClosing && this.readableEnded) return;
    this.aborted = true;
    this.isCutShort = !this.isComplete;
    this.outside.emit('aborted');
    if (!isSelfClosing) return;
    this.isSilenced = true;
    this.#closeSoon(connectionReset('aborted'), host.follows('http-aborted', 'ClosesLater'));
  }
}

Inflow.refuseIteration(IncomingMessage);
Object.defineProperty(IncomingMessage.prototype, 'complete', {
  get() {
    const { isComplete, isCutShort } = insides.get(this);
    return isComplete && !isCutShort;
  },
});
publish(IncomingMessage, 'http.IncomingMessage', {
  unmodelled: [...Inflow.UNMODELLED, 'timeout'],
  forwarded: Inflow.METHODS,
  readable: [...Inflow.PROPERTIES, 'aborted', 'connection', 'socket'],
});

/** Joins the pieces of a body that has no chunks to tell them apart. */
function joined(records) {
  const { Buffer } = require('../../lib/buffer.js');
  const parts = [];
  for (const record of records) {
    const last = parts[parts.length - 1];
    if (Buffer.isBuffer(record)) host.unsupported('HTTP written by hand');
    const continues = record.bytes && last?.bytes && (!record.isChunk || host.follows('http-chunks', 'JoinedByRead'));
    parts.push(continues ? { bytes: Buffer.concat([parts.pop().bytes, record.bytes]) } : record);
  }
  return parts;
}

/** Hands records to `side`, which has `begin(head)` and `incoming`. Yields after each piece of a body. */
function* parse(side, records) {
  try {
    for (const { head, bytes } of joined(records)) {
      if (head) side.begin(head);
      else if (!bytes) side.incoming.complete();
      else if (!side.incoming.isDumped) side.incoming.push(bytes);
      if (bytes) yield;
    }
  } catch (error) {
    if (require('../process.js').process.listenerCount('uncaughtException') > 0) {
      host.unsupported('going on after an error in the HTTP parser');
    }
    throw error;
  }
}

module.exports = { Incoming, IncomingMessage, KEEP_ALIVE_MARGIN_MS, connectionReset, isSelfClosing, parse };
