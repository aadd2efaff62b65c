// The addresses of `listen` and `connect`. The only host is this one, and `localhost` is 127.0.0.1.
'use strict';

const { firstUse, popCallback, tick } = require('./emitter.js');

const LOOPBACK = '127.0.0.1';

function portOf(given) {
  const port = Number(given ?? 0);
  return Number.isInteger(port) && port >= 0 && port < 65_536 ? port : host.unsupported(`the port or path ${given}`);
}

/** Reads `(options, callback)` or `(port, host, callback)`, where each may be missing. */
function argumentsOf(args) {
  const callback = popCallback(args);
  const [first, name, ...rest] = args;
  if (rest.length > 0) host.unsupported('a backlog');
  const options = Object(first) === first ? first : { port: first, host: typeof name === 'string' ? name : undefined };
  return { options: { ...options, port: portOf(options.port) }, callback };
}

/** Calls back once `name` is resolved, which takes a tick for an address and the thread pool for a name. */
function lookUp(name, callback) {
  if (name === LOOPBACK || name === '0.0.0.0') return tick(callback);
  if (name !== 'localhost') host.unsupported(`the host ${name}`);
  firstUse('resolver', 3);
  return host.queue('request', callback, { trips: 1, label: host.calling });
}

module.exports = { LOOPBACK, argumentsOf, lookUp, portOf };
