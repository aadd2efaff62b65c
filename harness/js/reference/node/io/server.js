// `net.Server`, which `http.Server` builds on.
'use strict';

const { EventEmitter, checkOptions, errnoOf, firstUse, insides, popCallback, publish, refuseSettings, tick, wording } = require('./emitter.js');
const { LOOPBACK, argumentsOf, lookUp } = require('./addresses.js');
const { Listener } = require('./tcp.js');

const coded = (code, message) => require('../../lib/errors.js').coded(Error, code, message);

class ServerInside {
  sockets = new Set();
  #socketOptions;
  #listener;
  #address;
  #isBinding = false;
  #isReferenced = true;

  constructor(outside, socketOptions) {
    insides.set(outside, this);
    this.outside = outside;
    this.#socketOptions = socketOptions;
  }

  get listening() {
    return Boolean(this.#listener);
  }

  listen(...args) {
    const { options, callback } = argumentsOf(args);
    const { port, host: name } = checkOptions(options, 'listen', ['port', 'host']);
    if (this.listening || this.#isBinding) host.unsupported('listening twice');
    firstUse('listen', 4);
    if (callback) this.outside.once('listening', callback);
    this.#isBinding = true;
    if (name) lookUp(name, () => this.#bind(port, name === 'localhost' ? LOOPBACK : name));
    else this.#bind(port, '::');
  }

  #bind(port, address) {
    this.#isBinding = false;
    // Binding loads the cluster module.
    firstUse('bind', wording.firstUse.bind);
    if (Listener.isTaken(port)) return this.#refuse(port, address);
    this.#address = address;
    this.#listener = new Listener(port, (connection) => {
      firstUse('accept', 2);
      const socket = require('./socket.js').newSocket(this.#socketOptions, connection, this);
      this.sockets.add(socket);
      this.accepted(socket);
    });
    this.#listener.setRef(this.#isReferenced);
    return tick(() => this.listening && this.outside.emit('listening'));
  }

  #refuse(port, address) {
    const code = 'EADDRINUSE';
    const error = new Error(`listen ${code}: address already in use ${address}:${port}`);
    Object.assign(error, { code, errno: errnoOf(code, -98), syscall: 'listen', address, port });
    host.emit('close-silently');
    tick(() => this.outside.emit('error', error));
  }

  accepted(socket) {
    this.outside.emit('connection', socket.outside);
  }

  forget(socket) {
    this.sockets.delete(socket);
    this.#closeIfDrained();
  }

  #closeIfDrained() {
    if (!this.listening && this.sockets.size === 0) tick(() => this.outside.emit('close'));
  }

  close(callback) {
    if (this.#isBinding) host.unsupported('closing a server that is about to listen');
    const fail = () => callback(coded('ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
    if (typeof callback === 'function') this.outside.once('close', this.listening ? callback : fail);
    this.#listener?.close();
    this.#listener = undefined;
    this.#closeIfDrained();
  }

  getConnections(callback) {
    const { size } = this.sockets;
    tick(() => callback(null, size));
  }

  ref() {
    this.#isReferenced = true;
    this.#listener?.setRef(true);
  }

  unref() {
    this.#isReferenced = false;
    this.#listener?.setRef(false);
  }

  describeAddress() {
    if (!this.listening) return null;
    return { address: this.#address, family: this.#address === '::' ? 'IPv6' : 'IPv4', port: this.#listener.port };
  }
}

function publishServer(Class, path, { forwarded = [], settings = [] }) {
  Class.prototype.address = function address() {
    return insides.get(this).describeAddress();
  };
  publish(Class, path, {
    unmodelled: ['newListener', 'removeListener'],
    forwarded: ['close', 'getConnections', 'listen', 'ref', 'unref', ...forwarded],
    readable: ['listening'],
  });
  refuseSettings(Class, path, ['allowHalfOpen', 'maxConnections', 'pauseOnConnect', ...settings]);
}

class Server extends EventEmitter {
  constructor(...args) {
    super();
    const listener = popCallback(args);
    new ServerInside(this, checkOptions(args[0] ?? {}, 'net.Server', ['allowHalfOpen']));
    if (listener) this.on('connection', listener);
  }
}
publishServer(Server, 'net.Server', {});

module.exports = { Server, ServerInside, publishServer };
