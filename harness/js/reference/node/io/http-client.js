// `http.ClientRequest` and `http.Agent`.
'use strict';

const { portOf } = require('./addresses.js');
const { EventEmitter, insideOf, insides, publish, refuseSettings } = require('./emitter.js');
const { callable, checkOptions, firstUse, popCallback, tick, wording } = require('./emitter.js');
const { Incoming, KEEP_ALIVE_MARGIN_MS, connectionReset, isSelfClosing, parse } = require('./http-incoming.js');
const { Outgoing, surfaceOf } = require('./http-outgoing.js');
const { newSocket } = require('./socket.js');

const OPTIONS = ['agent', 'headers', 'host', 'hostname', 'method', 'path', 'port'];
const UNUSED = { dropsAtEnd: host.follows('http-idle-end', 'Destroys'), ended() {}, failed() {}, closed() {} };

/** The idle connections of an agent. */
class Pool {
  #idle = [];
  #busy = new Set();

  constructor(keepAlive, idleMs) {
    this.keepAlive = keepAlive;
    this.idleMs = idleMs;
  }

  take(name, port) {
    const key = `${name}:${port}`;
    const fitting = this.#idle.filter((socket) => socket.poolKey === key && !socket.destroyed);
    let socket = fitting.length > 1 && host.follows('http-agent-order', 'Newest') ? fitting.pop() : fitting.shift();
    this.#idle = this.#idle.filter((other) => other !== socket);
    if (socket) {
      socket.ref();
      socket.setIdleTimer(0);
    } else {
      socket = Object.assign(newSocket({ noDelay: wording.httpHasNoDelay }), { poolKey: key });
      socket.connect(port, name);
    }
    this.#busy.add(socket);
    return socket;
  }

  release(socket) {
    this.#busy.delete(socket);
    if (!this.keepAlive || !socket.writable) return socket.destroy();
    socket.protocol = UNUSED;
    socket.unref();
    socket.setIdleTimer(this.idleMs, () => socket.destroy());
    return this.#idle.push(socket);
  }

  destroy() {
    [...this.#idle, ...this.#busy].forEach((socket) => socket.destroy());
  }
}

class Agent {
  constructor(options = {}) {
    insides.set(this, new Pool(Boolean(checkOptions(options, 'http.Agent', ['keepAlive']).keepAlive), 0));
  }

  destroy() {
    insideOf(this).destroy();
  }
}
refuseSettings(Agent, 'http.Agent', ['keepAlive', 'maxSockets']);
host.guard(Agent.prototype, 'http.Agent');

const globalAgent = new Agent();
if (host.follows('http-keep-alive', 'KeepsAlive')) insides.set(globalAgent, new Pool(true, 5000 - KEEP_ALIVE_MARGIN_MS));

function poolOf(agent) {
  return agent === false ? new Pool(false, 0) : insideOf(agent ?? globalAgent);
}

class ClientRequest extends EventEmitter {}

class Request extends Outgoing {
  hasBody = true;
  incoming;
  reusedSocket;
  #pool;
  #hasFailed = false;
  #isFlushed = false;

  constructor(options) {
    super(ClientRequest);
    const { agent, headers = {}, method = 'GET', path = '/' } = checkOptions(options, 'http.request', OPTIONS);
    const [name, port] = [options.hostname ?? options.host ?? 'localhost', portOf(options.port ?? 80)];
    if (!/^(GET|POST|PUT|PATCH|DELETE)$/.test(method) || !/^\/[!-~]*$/.test(path)) {
      host.unsupported(`the request ${method} ${path}`);
    }
    firstUse('request', 2);
    Object.assign(this, { method, path, mayChunk: method.startsWith('P') });
    for (const [header, value] of Object.entries(headers)) this.setHeader(header, value);
    if (!this.getHeader('host')) this.setHeader('host', port === 80 ? name : `${name}:${port}`);
    this.#pool = poolOf(agent);
    this.keepsAlive = this.#pool.keepAlive;
    const socket = this.#pool.take(name, port);
    this.reusedSocket = !socket.connecting;
    tick(() => this.#attach(socket));
  }

  #attach(socket) {
    this.wire = socket;
    socket.speak(this);
    if (host.follows('http-request-flush', 'Before')) this.flush();
    this.outside.emit('socket', socket.outside);
    this.flush();
  }

  firstLine() {
    return { method: this.method, url: this.path };
  }

  flushed() {
    this.#isFlushed = true;
    this.outside.emit('finish');
  }

  received(records) {
    firstUse('parser', 2);
    Array.from(parse(this, records));
  }

  begin(head) {
    this.incoming = new Incoming(this.wire, head);
    this.keepsAlive &&= /^k/i.test(head.headers.connection);
    this.incoming.onEnd = () => this.#release();
    if (!this.outside.emit('response', this.incoming.outside)) this.incoming.dump();
  }

  #release() {
    if (!this.keepsAlive) return this.wire.writable && this.wire.destroySoon();
    if (!this.#isFlushed || !this.wire.writable) host.unsupported('that end of a kept-alive HTTP exchange');
    return tick(() => {
      const closes = host.follows('http-kept-close', 'AfterEnd');
      if (closes) this.outside.emit('close');
      if (closes && !isSelfClosing) this.incoming.outside.emit('close');
      this.#pool.release(this.wire);
    });
  }

  #hangUp() {
    if (!this.incoming && !this.#hasFailed) this.failed(connectionReset('socket hang up'));
  }

  ended() {
    if (this.incoming?.isComplete) return;
    this.#hangUp();
    this.wire.destroy();
  }

  failed(error) {
    this.#hasFailed = true;
    this.outside.emit('error', error);
  }

  closed() {
    const response = this.incoming;
    this.#hangUp();
    if (response && !response.isComplete) response.abort();
    this.outside.emit('close');
    if (!response || isSelfClosing) return;
    const close = () => response.outside.emit('close');
    if (response.readableEnded || (response.aborted && !host.follows('http-aborted', 'EndsFirst'))) {
      close();
    } else {
      response.outside.on('end', close);
      if (response.aborted) response.complete();
    }
  }
}

publish(ClientRequest, 'http.ClientRequest', surfaceOf(ClientRequest, { readable: ['method', 'path', 'reusedSocket'] }));

function optionsOfUrl(url) {
  const [, hostname, port, path] =
    /^http:\/\/([\w.]+)(?::(\d+))?(\/[\w/?=&-]*)?$/.exec(url) ?? host.unsupported(`the URL ${url}`);
  return { hostname, port, path };
}

function request(...args) {
  const callback = popCallback(args);
  const fromUrl = typeof args[0] === 'string' ? optionsOfUrl(args.shift()) : {};
  const { outside } = new Request({ ...fromUrl, ...args[0] });
  return callback ? outside.once('response', callback) : outside;
}

module.exports = { Agent: callable(Agent), globalAgent, request };
