// What requests and responses share as they are written: headers, the body, and `finish`.
'use strict';

const { firstUse, insides, tick, wording } = require('./emitter.js');
const { writeArguments } = require('./socket.js');

const STEERING_HEADERS = ['expect', 'keep-alive', 'set-cookie', 'trailer', 'transfer-encoding', 'upgrade'];

function headersSentError(verb) {
  const message = `Cannot ${verb} headers after they are sent to the client`;
  return require('../../lib/errors.js').coded(Error, 'ERR_HTTP_HEADERS_SENT', message);
}

/** A subclass has `firstLine()`, `hasBody`, `mayChunk`, `keepsAlive` and `flushed()`, which emits `finish`. */
class Outgoing {
  finished = false;
  /** The inside of the socket, once there is one to write to. */
  wire;
  #headers = new Map();
  #head;
  #lengthLeft;
  #records = [];
  #callbacks = [];
  #isCorked = false;
  #isHeadQueued = false;

  constructor(Class) {
    this.outside = Object.create(Class.prototype);
    insides.set(this.outside, this);
  }

  get headersSent() {
    return Boolean(this.#head);
  }

  get writableEnded() {
    return this.finished;
  }

  setHeader(name, value) {
    if (this.headersSent) throw headersSentError('set');
    const isPlain = /^[\w-]+$/.test(name) && typeof name === 'string' && ['string', 'number'].includes(typeof value);
    if (!isPlain || !/^[!-~]([ -~]*[!-~])?$/.test(value) || STEERING_HEADERS.includes(name.toLowerCase())) {
      host.unsupported(`the HTTP header ${name}`);
    }
    this.#headers.set(name.toLowerCase(), value);
  }

  getHeader(name) {
    return this.#headers.get(name.toLowerCase());
  }

  /** Fixes the headers. `length` is that of the whole body, if it is known. */
  seal(length) {
    firstUse('message', 3);
    const headers = {};
    for (const [name, value] of this.#headers) headers[name] = String(value);
    const fields = this.firstLine(headers);
    if (headers.connection && !/^(close|keep-alive)$/i.test(headers.connection)) host.unsupported('that Connection header');
    if (headers.connection) this.keepsAlive = /^k/i.test(headers.connection);
    else this.describeConnection(headers);
    if (!('content-length' in headers) && this.hasBody && this.mayChunk) {
      if (length === undefined) headers['transfer-encoding'] = 'chunked';
      else headers['content-length'] = String(length);
    }
    if (!this.hasBody) this.#lengthLeft = 0;
    else if (!headers['transfer-encoding']) this.#lengthLeft = Number(headers['content-length'] ?? 0);
    this.#head = { ...fields, headers };
  }

  describeConnection(headers) {
    headers.connection = this.keepsAlive ? 'keep-alive' : 'close';
  }

  // A message of known length is over for its reader with the last byte, whenever `end` is called.
  #queue(bytes) {
    const isChunk = this.#lengthLeft === undefined;
    if (!this.#isHeadQueued) this.#records.push({ head: this.#head });
    if (bytes?.length > 0) this.#records.push({ bytes, isChunk: isChunk && !(this.#isCorked && host.follows('http-chunks', 'JoinedByTick')) });
    const wasOver = this.#isHeadQueued && this.#lengthLeft === 0;
    this.#isHeadQueued = true;
    if (!isChunk) this.#lengthLeft -= bytes?.length ?? 0;
    if (!isChunk && !(this.finished ? this.#lengthLeft === 0 : this.#lengthLeft >= 0)) {
      host.unsupported('an HTTP body of another length than its headers say');
    }
    if (isChunk ? this.finished : this.#lengthLeft === 0 && !wasOver) this.#records.push({ isEnd: true });
  }

  flush() {
    if (!this.wire || this.#records.length + this.#callbacks.length === 0) return;
    const [records, callbacks] = [this.#records.splice(0), this.#callbacks.splice(0)];
    if (!this.wire.writable) host.unsupported('writing an HTTP message to a closed connection');
    this.wire.send(records, (...outcome) => callbacks.forEach((callback) => callback(...outcome)));
  }

  // What is written after the connection is gone is lost. Versions differ in what they call back.
  #drop(callback, isBareEnd = false) {
    const mayFinish = isBareEnd && this.#isHeadQueued && this.#lengthLeft !== undefined;
    if (callback || mayFinish) host.unsupported('writing an HTTP message to a closed connection');
  }

  write(...args) {
    const { bytes, callback } = writeArguments(args);
    if (this.finished || !(bytes?.length > 0) || !this.hasBody) host.unsupported('that write to an HTTP message');
    if (!this.headersSent) this.seal();
    if (this.wire?.destroyed) return this.#drop(callback) ?? false;
    this.#queue(bytes);
    if (callback) this.#callbacks.push(callback);
    if (this.wire && !this.#isCorked) {
      this.#isCorked = true;
      tick(() => {
        this.#isCorked = false;
        this.flush();
      });
    }
    return Boolean(this.wire) || wording.buffersBeforeSocket;
  }

  end(...args) {
    const { bytes, callback } = writeArguments(args);
    if (this.finished) return (bytes || callback) && host.unsupported('ending an HTTP message twice');
    if (!this.headersSent) this.seal(bytes?.length ?? 0);
    this.finished = true;
    if (this.wire?.destroyed) return this.#drop(callback, !bytes);
    const callsBackFirst = callback && host.follows('http-end-callback', 'First');
    if (callback && !callsBackFirst) this.outside.once('finish', callback);
    const finish = () => {
      if (callsBackFirst) callback(null);
      this.flushed();
    };
    const addsNothing = this.#isHeadQueued && this.#lengthLeft !== undefined && !(bytes?.length > 0);
    const waitsForWrite = host.follows('http-finish', 'AfterWrite');
    const finishesAlone = !waitsForWrite && this.#lengthLeft !== undefined && (this.#isHeadQueued || bytes?.length > 0);
    this.#queue(bytes);
    if (this.wire && (finishesAlone || (addsNothing && this.#records.length === 0))) tick(finish);
    else this.#callbacks.push(finish);
    // Otherwise an earlier write keeps the socket corked until its tick.
    if (waitsForWrite || !this.#isCorked) this.flush();
    return undefined;
  }
}

/** What `publish` needs for either kind of message. */
function surfaceOf(Class, { forwarded = [], readable = [] }) {
  Class.prototype.getHeader = function getHeader(name) {
    return insides.get(this).getHeader(name);
  };
  Class.prototype.setHeader = function setHeader(name, value) {
    insides.get(this).setHeader(name, value);
    return wording.setHeaderChains ? this : undefined;
  };
  return {
    unmodelled: ['drain', 'newListener', 'pipe', 'prefinish', 'removeListener', 'timeout', 'unpipe'],
    forwarded: ['end', 'write', ...forwarded],
    readable: ['finished', 'headersSent', 'writableEnded', ...readable],
  };
}

module.exports = { Outgoing, headersSentError, surfaceOf };
