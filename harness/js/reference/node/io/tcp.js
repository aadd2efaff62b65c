// Loopback TCP as Linux and libuv present it. A packet arrives as it is sent, and the next poll finds it.
'use strict';

const shutsDownInPoll = !host.follows('socket-shutdown', 'Pending');
const looksAfterWrite = host.follows('socket-shutdown', 'AfterWrite');
// Linux acknowledges about this many packets of a connection without delay.
const QUICK_ACKS = 12;

const listeners = new Map();
let handles = 0;
let portsTaken = 0;

const freePort = () => 33_000 + 11_111 * host.variant() + portsTaken++;

class Handle {
  id = handles++;
  isClosed = false;
  #isReferenced = true;
  #holds = false;
  #events = new Map();

  setRef(isReferenced) {
    this.#isReferenced = isReferenced;
    this.updateHold();
  }

  updateHold() {
    const holds = !this.isClosed && Boolean(this.isRequesting || (this.#isReferenced && this.isActive));
    if (holds !== this.#holds) host.emit('hold', { holds });
    this.#holds = holds;
  }

  /** Has the next poll call `handler`, unless a poll is yet to report the same `readiness`. */
  report(readiness, handler) {
    if (this.isClosed || this.#events.has(readiness)) return;
    const run = () => {
      this.#events.delete(readiness);
      handler();
    };
    this.#events.set(readiness, host.queue(readiness, run, { socket: this.id, label: host.calling }));
  }

  withdraw(...readinesses) {
    for (const readiness of readinesses.filter((one) => this.#events.has(one))) {
      host.cancel(this.#events.get(readiness));
      this.#events.delete(readiness);
    }
  }

  close(onClosed) {
    this.isClosed = true;
    this.withdraw(...this.#events.keys());
    this.updateHold();
    if (onClosed) host.queue('close', onClosed, { label: host.calling });
    else host.emit('close-silently');
  }
}

/** One end of a connection. Its `owner` is told of `received(packets)`, `ended()` and `wasReset()`. */
class Connection extends Handle {
  isActive = false;
  noDelay = false;
  #peer;
  #inbox = [];
  #isReading = false;
  #hasFin = false;
  #sentFin = false;
  #isReset = false;
  #sent = 0;
  #hasReceived = false;
  #delaysAcks = false;
  #awaitsAck = false;
  #isConnecting = false;
  #isPending = false;
  #afterShutdown;

  get isRequesting() {
    return this.#isConnecting || this.#afterShutdown;
  }

  /** Calls `done` with whether anyone listens on `port`. */
  connect(port, done) {
    const listener = listeners.get(port);
    if (listener) {
      this.#peer = new Connection();
      this.#peer.#peer = this;
      listener.offer(this.#peer);
    }
    this.#isConnecting = true;
    this.updateHold();
    host.emit('watch', { socket: this.id, isNew: true });
    this.report('writable', () => {
      if (this.#isReset) host.unsupported('a connection that is reset before it is established');
      this.#isConnecting = false;
      this.updateHold();
      done(Boolean(listener));
    });
  }

  startReading() {
    if (this.#isReading || this.isClosed) return;
    this.#isReading = this.isActive = true;
    this.updateHold();
    host.emit('watch', { socket: this.id, isNew: true });
    this.#wake();
  }

  #wake() {
    if (!this.#isReading) return;
    if (this.#inbox.length > 0 || this.#hasFin || this.#isReset) this.report('readable', () => this.#read());
    // The end comes a poll after the last data, unless libuv sees that both sides have ended.
    if (this.#hasFin && (this.#sentFin || this.#isReset) && host.follows('socket-hang-up', 'SamePoll')) this.report('hung-up', () => this.#read());
  }

  #read() {
    const packets = this.#inbox.splice(0);
    if (packets.length > 0) {
      if (this.#isReset) host.unsupported('data that arrives together with a reset');
      this.#wake();
      return this.owner.received(packets);
    }
    this.#isReading = false;
    // Some old releases leave the handle active here, so that differs between the two variants.
    this.isActive = looksAfterWrite && Boolean(this.#afterShutdown) && host.variant() === 1;
    this.withdraw('readable', 'hung-up');
    this.updateHold();
    // libuv takes a socket with an error for writable, so it also does a shutdown that this read leads to.
    if (this.#isReset && shutsDownInPoll) host.queue('continue', () => this.#finishShutdown());
    return this.#hasFin ? this.owner.ended() : this.owner.wasReset();
  }

  write(packets) {
    const peer = this.#peer;
    if (this.#isReset) host.unsupported('writing to a connection that was reset');
    const mayLackAck = peer.#delaysAcks || (this.#sent > QUICK_ACKS && peer.#inbox.length > 0);
    if (!this.noDelay && this.#awaitsAck && mayLackAck) host.unsupported("a write that Nagle's algorithm may hold back");
    if (looksAfterWrite) this.#lookSoon();
    if (peer.isClosed) return this.#reset();
    this.#sent += 1;
    this.#awaitsAck = peer.#hasReceived = true;
    this.#delaysAcks = this.#hasReceived;
    peer.#awaitsAck = false;
    peer.#inbox.push(...packets);
    return peer.#wake();
  }

  #reset() {
    this.#isReset = true;
    this.#wake();
  }

  #sendFin() {
    this.#sentFin = this.#peer.#hasFin = true;
    this.#peer.#wake();
    this.#wake();
  }

  /** Ends the sending side. `done` is also called if the handle closes first. */
  shutDown(done) {
    this.#afterShutdown = done;
    this.updateHold();
    if (!shutsDownInPoll) return this.#lookSoon();
    host.emit('watch', { socket: this.id });
    return this.report('writable', () => this.#finishShutdown());
  }

  #lookSoon() {
    if (this.#isPending) return;
    this.#isPending = true;
    const look = () => {
      this.#isPending = false;
      this.#finishShutdown();
    };
    host.queue('pending', look, { followsPoll: !shutsDownInPoll, label: host.calling });
  }

  #finishShutdown() {
    const done = this.#afterShutdown;
    if (!done || this.isClosed) return;
    this.#afterShutdown = undefined;
    this.withdraw('writable');
    this.updateHold();
    this.#sendFin();
    done();
  }

  /** Drops the connection, as the kernel does with one that was never accepted. */
  abort() {
    this.isClosed = true;
    this.#peer.#reset();
  }

  close(onClosed) {
    super.close(() => {
      if (!this.#afterShutdown) return onClosed();
      host.queue('continue', onClosed);
      return this.#afterShutdown();
    });
    if (this.#inbox.length > 0) this.abort();
    else if (this.#peer) this.#sendFin();
  }
}

class Listener extends Handle {
  isActive = true;
  #backlog = [];
  #onConnection;

  static isTaken = (port) => listeners.has(port);

  constructor(port, onConnection) {
    super();
    this.port = port || freePort();
    this.#onConnection = onConnection;
    listeners.set(this.port, this);
    this.updateHold();
    host.emit('watch', { socket: this.id, isNew: true });
  }

  offer(connection) {
    this.#backlog.push(connection);
    this.report('readable', () => this.#accept());
  }

  // libuv's `uv__server_io`.
  #accept() {
    const connection = this.#backlog.shift();
    if (connection && host.follows('accept-batch', 'All')) host.queue('continue', () => this.#accept());
    else if (this.#backlog.length > 0) this.report('readable', () => this.#accept());
    if (connection) this.#onConnection(connection);
  }

  close() {
    super.close();
    listeners.delete(this.port);
    this.#backlog.splice(0).forEach((connection) => connection.abort());
  }
}

module.exports = { Connection, Listener };
