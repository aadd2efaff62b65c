// What Node's and a browser's `MessageChannel` have in common.
'use strict';

let portCount = 0;

// Each port's number, its sibling, and whether it is closed.
const states = new WeakMap();

exports.stateOf = (port) => states.get(port);

exports.clone = (message, transfer) => {
  if ((transfer?.length ?? transfer?.transfer?.length) > 0) host.unsupported('transferring objects');
  const isPlain = message === null || !['object', 'function', 'symbol'].includes(typeof message);
  return isPlain ? message : require('../lib/structured-clone.js').structuredClone(message);
};

exports.channelOf = (MessagePort) =>
  class MessageChannel {
    constructor() {
      host.slow(host.isNode ? 3 : 1);
      const ports = [new MessagePort(), new MessagePort()];
      ports.forEach((port, index) => {
        states.set(port, { id: portCount, sibling: ports[1 - index], isClosed: false });
        host.emit('port', { port: portCount++ });
      });
      [this.port1, this.port2] = ports;
    }
  };
