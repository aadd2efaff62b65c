// Node's `http` module, for a client and a server within the process.
'use strict';

host.declineInGap('the net module');
host.declineInGap('the http module');

const { callable, calling } = require('./io/emitter.js');
const { IncomingMessage } = require('./io/http-incoming.js');
const { Server, ServerResponse } = require('./io/http-server.js');

const client = () => require('./io/http-client.js');

module.exports = host.guard(
  {
    IncomingMessage,
    Server: callable(Server),
    ServerResponse,
    createServer: (...args) => new Server(...args),
    get: (...args) => calling('get', () => client().request(...args).end()),
    request: (...args) => calling('request', () => client().request(...args)),
    get Agent() {
      return client().Agent;
    },
    get globalAgent() {
      return client().globalAgent;
    },
  },
  'require:http',
);
