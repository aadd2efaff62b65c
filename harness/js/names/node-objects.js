// Prints, as JSON, the names that this Node's objects have. It must parse on Node 10.
'use strict';

const { readFileSync } = require('fs');
const { runInThisContext } = require('vm');

const evaluate = (file) => runInThisContext(readFileSync(`${__dirname}/${file}`, 'utf8'));
const namesOf = evaluate('names-of.js');
const found = evaluate('builtins.js');
const MODULES = `assert assert/strict buffer console events fs fs/promises http net os path perf_hooks
  process timers timers/promises util worker_threads`.split(/\s+/);

function record(path, object) {
  if (object) found[path] = (found[path] || []).concat(namesOf(object));
}

function optional(name) {
  try {
    return require(name);
  } catch (error) {
    if (/MODULE_NOT_FOUND|UNKNOWN_BUILTIN|ENOENT/.test(error.code)) return undefined;
    throw error;
  }
}

function recordModules() {
  const listed = require('module').builtinModules.filter((name) => !/^(internal|v8|node-inspect)\//.test(name));
  found.require = listed.concat(optional('node:fs') ? ['node:'] : [], optional('node:test') ? ['node:test'] : []);
  for (const name of MODULES) record(`require:${name}`, optional(name));
  record('require:events.prototype', new (require('events'))());
  record('require:util.types', require('util').types);
  record('require:fs.promises', require('fs').promises);
  record('require:timers/promises.scheduler', (optional('timers/promises') || {}).scheduler);
  record('module', module);
  record('module.require', require);
}

function recordWebObjects() {
  const { MessageChannel } = optional('worker_threads') || {};
  if (MessageChannel) {
    const { port1, port2 } = new MessageChannel();
    record('MessagePort', port1);
    port1.onmessage = (event) => {
      record('MessageEvent', event);
      port1.close();
    };
    port2.postMessage(0);
  }
  if (global.EventTarget) record('EventTarget', new EventTarget());
  if (global.Event) record('Event', new Event('type'));
  if (global.AbortController) {
    record('AbortController', new AbortController());
    record('AbortSignal', global.AbortSignal);
    record('AbortSignal.prototype', new AbortController().signal);
  }
}

function recordSockets() {
  const http = require('http');
  const net = require('net');
  const plain = net.createServer((socket) => {
    record('net.Socket', socket);
    record('net.Server', plain);
    socket.end();
    plain.close();
  });
  plain.listen(0, '127.0.0.1', () => record('net.Socket', net.connect(plain.address().port, '127.0.0.1').resume()));
  const server = http.createServer((request, response) => {
    record('http.Server', server);
    record('http.IncomingMessage', request);
    record('http.ServerResponse', response.end() || response);
  });
  server.listen(0, '127.0.0.1', () => {
    const request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
      record('http.ClientRequest', request);
      record('http.IncomingMessage', response.resume());
      server.close();
    });
  });
}

record('global', global);
record('process', process);
record('process.stdout', process.stdout);
record('console', console);
record('performance', require('perf_hooks').performance);
record('Timeout', setTimeout(() => {}));
record('Immediate', setImmediate(() => {}));
record('Stats', require('fs').statSync(__filename));
record('Buffer', Buffer);
record('Buffer.prototype', Buffer.prototype);
recordModules();
recordWebObjects();
recordSockets();
process.on('exit', () => require('fs').writeSync(1, JSON.stringify(found)));
