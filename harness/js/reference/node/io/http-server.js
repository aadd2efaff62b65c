// `http.Server` and `http.ServerResponse`.
'use strict';

const { EventEmitter, checkOptions, firstUse, isHeard, popCallback, publish, tick, wording } = require('./emitter.js');
const { Incoming, KEEP_ALIVE_MARGIN_MS, isSelfClosing, parse } = require('./http-incoming.js');
const { Outgoing, headersSentError, surfaceOf } = require('./http-outgoing.js');
const { Server: NetServer, ServerInside, publishServer } = require('./server.js');

const REASONS = {
  200: 'OK',
  201: 'Created',
  202: 'Accepted',
  204: 'No Content',
  301: 'Moved Permanently',
  302: 'Found',
  400: 'Bad Request',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'Not Found',
  500: 'Internal Server Error',
  503: 'Service Unavailable',
};
const KEEP_ALIVE_MS = 5000 + KEEP_ALIVE_MARGIN_MS;
let hasDate = false;

class ServerResponse extends EventEmitter {}

class Response extends Outgoing {
  mayChunk = true;
  #exchange;

  constructor(exchange, { headers }) {
    super(ServerResponse);
    this.#exchange = exchange;
    this.wire = exchange.socket;
    this.keepsAlive = /^k/i.test(headers.connection);
  }

  get hasBody() {
    return this.outside.statusCode !== 204;
  }

  writeHead(statusCode, ...rest) {
    if (this.headersSent) throw host.declineInGap('writeHead twice') ?? headersSentError('write');
    this.outside.statusCode = statusCode;
    if (typeof rest[0] === 'string') this.outside.statusMessage = rest.shift();
    if (Array.isArray(rest[0])) host.unsupported('HTTP headers in an array');
    for (const [name, value] of Object.entries(rest[0] ?? {})) this.setHeader(name, value);
    this.seal();
  }

  firstLine(headers) {
    const { statusCode } = this.outside;
    if (typeof statusCode !== 'number' || !REASONS[statusCode]) host.unsupported(`the HTTP status ${statusCode}`);
    this.outside.statusMessage ||= REASONS[statusCode];
    // `utcDate` starts a timer, for as long as it keeps the text.
    if (!headers.date && !hasDate) host.emit('read-clock');
    hasDate ||= !headers.date;
    headers.date ??= host.variant() === 0 ? 'Tue, 14 Nov 2023 22:15:23 GMT' : 'Mon, 07 Jun 2027 05:23:09 GMT';
    return { statusCode, statusMessage: this.outside.statusMessage };
  }

  describeConnection(headers) {
    super.describeConnection(headers);
    if (this.keepsAlive && wording.announcesKeepAlive) headers['keep-alive'] = 'timeout=5';
  }

  flushed() {
    this.#exchange.answered();
    this.outside.emit('finish');
  }
}

Object.assign(ServerResponse.prototype, { statusCode: 200, statusMessage: undefined });
publish(ServerResponse, 'http.ServerResponse', surfaceOf(ServerResponse, { forwarded: ['writeHead'] }));

/** The server's side of a connection, which carries one request at a time. */
class Exchange {
  incoming;
  #server;
  #response;
  #hasAborted = false;
  #closeResponse = () => this.#response.outside.emit('close');

  constructor(server, socket) {
    this.#server = server;
    this.socket = socket;
    socket.speak(this);
  }

  get isIdle() {
    if (!this.incoming) host.unsupported('closing an HTTP server before a connection has sent its request');
    return this.incoming.isComplete && (this.#response?.finished ?? true);
  }

  // The parser reads the socket by itself, so ticks and microtasks run after each piece of a body.
  received(records) {
    firstUse('parser', 2);
    host.inSteps(parse(this, records));
  }

  begin(head) {
    if (this.#response) host.unsupported('pipelined HTTP requests');
    this.socket.setIdleTimer(0);
    this.incoming = new Incoming(this.socket, head);
    this.#response = new Response(this, head);
    this.socket.outside.on('close', this.#closeResponse);
    this.#server.emit('request', this.incoming.outside, this.#response.outside);
  }

  answered() {
    const [request, response] = [this.incoming, this.#response];
    this.#response = undefined;
    this.socket.outside.off('close', this.#closeResponse);
    if (!request.hasAsked && !request.isResuming) request.dump();
    if (host.follows('http-close', 'AtFinish')) request.outside.emit('close');
    if (host.follows('http-close', 'AtEnd')) this.#closeAfterEnd(request);
    if (!host.follows('http-close', 'OnlyAborted')) tick(() => response.outside.emit('close'));
    if (response.keepsAlive) this.socket.setIdleTimer(KEEP_ALIVE_MS, () => this.socket.destroy());
    else this.socket.destroySoon();
  }

  #closeAfterEnd({ outside, readableEnded }) {
    const close = () => outside.emit('close');
    if (readableEnded) close();
    else outside.on('end', close);
  }

  #abort() {
    if (!this.#response || this.#hasAborted) return;
    this.#hasAborted = true;
    this.incoming.abort();
    if (!isSelfClosing) this.incoming.outside.emit('close');
  }

  ended() {
    if (this.incoming && !this.incoming.isComplete) host.unsupported('an HTTP request that is cut short');
    if (!isSelfClosing) this.#abort();
    this.socket.end();
  }

  failed() {
    if (isHeard(this.#server, 'clientError')) host.unsupported('the clientError event');
  }

  closed() {
    this.#abort();
  }
}

class HttpServerInside extends ServerInside {
  accepted(socket) {
    new Exchange(this.outside, socket);
    super.accepted(socket);
  }

  closeIdleConnections() {
    for (const socket of [...this.sockets]) if (socket.protocol.isIdle) socket.destroy();
  }

  closeAllConnections() {
    for (const socket of [...this.sockets]) socket.destroy();
  }

  close(callback) {
    if (host.follows('http-close-idle', 'Closes')) this.closeIdleConnections();
    super.close(callback);
  }
}

class Server extends NetServer {
  constructor(...args) {
    super();
    const listener = popCallback(args);
    checkOptions(args[0] ?? {}, 'http.Server', []);
    new HttpServerInside(this, { allowHalfOpen: true, noDelay: wording.httpHasNoDelay });
    if (host.follows('http-check-timer', 'WhenMade')) host.emit('read-clock');
    if (host.follows('http-check-timer', 'WhenListening')) this.on('listening', () => host.emit('read-clock'));
    if (listener) this.on('request', listener);
  }
}

publishServer(Server, 'http.Server', {
  forwarded: ['closeAllConnections', 'closeIdleConnections'],
  settings: ['headersTimeout', 'httpAllowHalfOpen', 'keepAliveTimeout', 'maxRequestsPerSocket', 'requestTimeout', 'timeout'],
});

module.exports = { Server, ServerResponse };
