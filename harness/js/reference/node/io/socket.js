// `net.Socket`. Writes are small, so the kernel takes each at once.
'use strict';

const { EventEmitter, insides, isHeard, publish } = require('./emitter.js');
const { checkOptions, firstUse, networkError, popCallback, tick, wording } = require('./emitter.js');
const { LOOPBACK, argumentsOf, lookUp } = require('./addresses.js');
const Inflow = require('./inflow.js');
const { Connection } = require('./tcp.js');

const buffers = () => require('../../lib/buffer.js').Buffer;
const isSelfClosing = host.follows('socket-teardown', 'ByStream');
const closesOnceUnwritable = host.follows('socket-teardown', 'OnceUnwritable');
const SUCCESS = host.says('a write calls back with null') ? [null] : [];

/** The data and the callback among the arguments of `write` or `end`. */
function writeArguments(args) {
  const callback = popCallback(args);
  const [data, encoding] = args;
  if (data === undefined || data === null) return { callback };
  if (typeof data !== 'string' && !buffers().isBuffer(data)) host.unsupported('writing what is neither text nor a Buffer');
  if (data.length > 4096) host.unsupported('a large write');
  return { bytes: buffers().from(data, encoding ?? undefined), callback };
}

class SocketInside extends Inflow {
  connecting = false;
  destroyed = false;
  writableEnded = false;
  writableFinished = false;
  /** The HTTP side that reads the socket: it is told of `received`, `ended`, `failed` and `closed`. */
  protocol;
  #isStarted = false;
  #handle;
  #server;
  #allowHalfOpen;
  #waiting = [];
  #endCallbacks = [];
  #lastWrite;
  #timer;

  constructor(outside, { allowHalfOpen, noDelay }, handle = new Connection(), server = undefined) {
    super();
    insides.set(outside, this);
    this.outside = outside;
    this.#allowHalfOpen = allowHalfOpen;
    this.#server = server;
    this.#handle = Object.assign(handle, { owner: this, noDelay });
    if (server) this.#startReading();
  }

  get writable() {
    if (!this.#isStarted) host.unsupported('using a socket before connect');
    return !this.destroyed && !this.writableEnded;
  }

  #startReading() {
    this.#isStarted = this.hasAsked = true;
    this.#handle.startReading();
  }

  // Asking before the connection exists makes no difference.
  ask() {
    if (this.isComplete) super.ask();
  }

  connect(...args) {
    const { options, callback } = argumentsOf(args);
    const { port, host: name = 'localhost' } = checkOptions(options, 'connect', ['port', 'host', 'allowHalfOpen']);
    if (this.#isStarted || !port) host.unsupported('that use of connect');
    firstUse('connect', wording.firstUse.connect);
    if (callback) this.outside.once('connect', callback);
    this.#isStarted = this.connecting = true;
    lookUp(name, () => this.connecting && this.#handle.connect(port, (isAccepted) => this.#connected(isAccepted, port)));
  }

  #connected(isAccepted, port) {
    this.connecting = false;
    if (!isAccepted) {
      const details = { code: 'ECONNREFUSED', syscall: 'connect', address: LOOPBACK, port };
      return this.destroy(networkError(`connect ECONNREFUSED ${LOOPBACK}:${port}`, -111, details));
    }
    this.hasAsked = true;
    this.#timer?.refresh();
    this.outside.emit('connect');
    this.outside.emit('ready');
    if (this.isPaused()) host.unsupported('pausing a socket before it is connected');
    return this.#startReading();
  }

  /** Hands the socket to an HTTP side, which takes all its data. */
  speak(protocol) {
    this.protocol = protocol;
    this.resume();
  }

  listenedFor(type) {
    if (this.protocol && (type === 'data' || type === 'timeout')) host.unsupported(`the ${type} event of an HTTP socket`);
    super.listenedFor(type);
  }

  received(packets) {
    this.#timer?.refresh();
    if (this.protocol && this.isPaused()) host.unsupported('pausing an HTTP socket');
    if (this.protocol) return this.protocol.received(packets);
    if (!packets.every(buffers().isBuffer)) host.unsupported('HTTP on a plain socket');
    return this.push(buffers().concat(packets));
  }

  ended() {
    if (this.protocol?.dropsAtEnd) return this.destroy();
    this.#timer?.refresh();
    this.complete();
    return this.ask();
  }

  wasReset() {
    if (this.protocol?.dropsAtEnd) return this.destroy();
    return this.destroy(networkError('read ECONNRESET', -104, { code: 'ECONNRESET', syscall: 'read' }));
  }

  drained() {
    if (!isSelfClosing) {
      const wasWritable = this.writable;
      if (!this.#allowHalfOpen) this.end();
      if (closesOnceUnwritable ? !this.writable : !wasWritable) this.destroy();
    }
    this.protocol?.ended();
    this.outside.emit('end');
    if (!isSelfClosing) return;
    if (this.writable && !this.#allowHalfOpen) tick(() => this.writable && this.end());
    else if (this.writableFinished) this.destroy();
  }

  write(...args) {
    const { bytes = host.unsupported('writing nothing'), callback } = writeArguments(args);
    if (this.protocol) host.unsupported('writing to the socket of an HTTP message');
    this.send(bytes.length > 0 ? [bytes] : [], callback);
    return true;
  }

  send(packets, callback) {
    if (!this.writable) host.unsupported('writing to a socket that has ended');
    if (!this.connecting && this.#waiting.length === 0) return this.#sendNow(packets, callback);
    if (this.#waiting.length === 0) this.outside.once('connect', () => this.#sendWaiting());
    return this.#waiting.push({ packets, callback });
  }

  #transmit(packets) {
    this.#timer?.refresh();
    if (packets.length > 0) this.#handle.write(packets);
  }

  // Node's `onwrite` and `afterWriteTick`.
  #sendNow(packets, callback) {
    this.#transmit(packets);
    if (!callback && host.follows('socket-write-tick', 'SharedIfAny')) return;
    if (this.#lastWrite && this.#lastWrite.callback === callback && !host.follows('socket-write-tick', 'Each')) {
      this.#lastWrite.count += 1;
      return;
    }
    const write = { callback, count: 1 };
    this.#lastWrite = write;
    tick(() => {
      this.#lastWrite = undefined;
      while (write.count-- > 0) callback?.(...SUCCESS);
    });
  }

  // The first write calls back at once. Those behind it go out together.
  #sendWaiting() {
    if (this.destroyed) host.unsupported('destroying a socket that has writes waiting');
    const [first, ...others] = this.#waiting.splice(0);
    const wasEnded = this.writableEnded;
    this.#transmit(first.packets);
    const callBack = () => others.forEach(({ callback }) => callback?.(...SUCCESS));
    if (others.length > 0) this.#sendNow([].concat(...others.map(({ packets }) => packets)), callBack);
    first.callback?.(...SUCCESS);
    if (wasEnded) this.#beginShutdown();
  }

  end(...args) {
    const { bytes, callback } = writeArguments(args);
    if (bytes) this.write(bytes);
    if (!this.writable) {
      if (callback) host.unsupported('a callback for ending a socket that has ended');
      return;
    }
    this.writableEnded = true;
    if (callback && isSelfClosing) this.#endCallbacks.push(callback);
    else if (callback) this.outside.once('finish', () => callback());
    if (this.#waiting.length === 0) this.#beginShutdown();
  }

  #beginShutdown() {
    const shutDown = () => {
      if (this.connecting) this.outside.once('connect', shutDown);
      else if (!this.destroyed) this.#handle.shutDown(() => this.#afterShutdown());
    };
    if (isSelfClosing) shutDown();
    else tick(shutDown);
  }

  #afterShutdown() {
    const finish = () => {
      this.writableFinished = true;
      this.#endCallbacks.splice(0).forEach((callback) => callback(...SUCCESS));
      this.outside.emit('finish');
      if (closesOnceUnwritable ? this.isComplete : this.readableEnded) this.destroy();
    };
    if (!isSelfClosing) finish();
    else if (!this.destroyed) tick(finish);
  }

  destroySoon() {
    this.end();
    if (this.writableFinished) this.destroy();
    else this.outside.once('finish', () => this.destroy());
  }

  destroy(error, callback) {
    const hasCallbacks = this.#endCallbacks.length > 0 || (!this.protocol && this.#waiting.some((write) => write.callback));
    if (callback || hasCallbacks || !this.#isStarted || (this.destroyed && error)) host.unsupported('that use of destroy');
    if (this.destroyed) return;
    this.destroyed = true;
    this.connecting = false;
    this.#timer?.close();
    this.#handle.close(() => {
      this.protocol?.closed();
      this.outside.emit('close', Boolean(error));
    });
    if (error && host.follows('destroyed-socket-end', 'NotAfterError')) this.isSilenced = true;
    tick(() => {
      if (!host.follows('destroyed-socket-end', 'Emits')) this.isSilenced = true;
      if (error) this.protocol?.failed(error);
      if (error && (!this.protocol || isHeard(this.outside, 'error'))) this.outside.emit('error', error);
    });
    this.#server?.forget(this);
  }

  setTimeout(ms, callback) {
    const isPlain = Number.isInteger(ms) && ms < 2 ** 31 && (ms > 0 || (ms === 0 && !callback));
    if (this.protocol || !isPlain) host.unsupported('that socket timeout');
    this.setIdleTimer(ms, () => this.outside.emit('timeout'));
    if (callback) this.outside.once('timeout', callback);
  }

  /** Calls `callback` after `ms` without traffic, or never if that is 0. */
  setIdleTimer(ms, callback) {
    this.#timer?.close();
    this.#timer = undefined;
    if (ms === 0 || this.destroyed) return;
    const id = host.keep(callback);
    this.#timer = { refresh: () => host.emit('timer', { callback: id, delay: ms, label: 'socket timeout' }), close: () => host.cancel(id) };
    this.#timer.refresh();
  }

  setNoDelay(noDelay = true) {
    this.#handle.noDelay = noDelay;
  }

  setKeepAlive() {
    // Its probes begin long after any program has ended.
  }

  ref() {
    this.#setRef(true);
  }

  unref() {
    this.#setRef(false);
  }

  #setRef(isReferenced) {
    if (!this.#isStarted) host.unsupported('using a socket before connect');
    this.#handle.setRef(isReferenced);
  }
}

class Socket extends EventEmitter {
  constructor(options = {}) {
    super();
    new SocketInside(this, checkOptions(options, 'net.Socket', ['allowHalfOpen']));
  }
}

Inflow.refuseIteration(Socket);
publish(Socket, 'net.Socket', {
  unmodelled: [
    ...Inflow.UNMODELLED,
    ...['connectionAttempt', 'connectionAttemptFailed', 'free', 'lookup', 'pipe', 'prefinish', 'unpipe'],
  ],
  forwarded: [
    ...Inflow.METHODS,
    ...['connect', 'destroy', 'destroySoon', 'end', 'ref', 'setKeepAlive', 'setNoDelay', 'setTimeout', 'unref', 'write'],
  ],
  readable: [...Inflow.PROPERTIES, 'connecting', 'destroyed', 'writable', 'writableEnded'],
});

/** The inside of a new socket, for a connection that `server` has accepted if those are given. */
const newSocket = (options, handle, server) => new SocketInside(Object.create(Socket.prototype), options, handle, server);

module.exports = { Socket, newSocket, writeArguments };
