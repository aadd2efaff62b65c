// A page's `MessageChannel`.
'use strict';

const events = require('../web/events.js');
const { channelOf, clone, stateOf } = require('../web/channel.js');

class MessagePort extends events.EventTarget {
  postMessage(message, transfer) {
    const data = clone(message, transfer);
    const { sibling, isClosed } = stateOf(this);
    if (isClosed || stateOf(sibling).isClosed) return;
    const deliver = () => host.inSteps(events.dispatch(sibling, new events.MessageEvent('message', { data }), true));
    host.queue('message', host.platform.unscheduled(deliver), { port: stateOf(sibling).id });
  }

  start() {
    host.emit('port', { port: stateOf(this).id, isStarted: true });
  }

  close() {
    stateOf(this).isClosed = true;
    host.emit('port-closed', { port: stateOf(this).id });
  }

  [events.LISTENERS_CHANGED](type, count, isHandler) {
    if (isHandler) this.start();
  }
}
events.defineHandler(MessagePort.prototype, 'message');
host.guard(MessagePort.prototype, 'MessagePort');

module.exports = { MessageChannel: channelOf(MessagePort), MessagePort };
