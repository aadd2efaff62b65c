// Node's `net` module, for TCP within the process.
'use strict';

host.declineInGap('the net module');

const { callable } = require('./io/emitter.js');
const { Server } = require('./io/server.js');
const { Socket } = require('./io/socket.js');

const connect = (...args) => new Socket({ allowHalfOpen: args[0]?.allowHalfOpen }).connect(...args);
const createServer = (...args) => new Server(...args);

module.exports = host.guard(
  { Server: callable(Server), Socket: callable(Socket), connect, createConnection: connect, createServer },
  'require:net',
);
