// Node's `MessageChannel`, within one thread.
'use strict';

const events = require('../web/events.js');
const { channelOf, clone, stateOf } = require('../web/channel.js');

// Where there is no `EventTarget`, a port calls its listeners as an `EventEmitter` does.
const isEmitter = !host.has('global', 'EventTarget');

function setRef(port, keepsAlive) {
  const state = stateOf(port);
  const holds = keepsAlive && !state.isClosed;
  if (Boolean(state.holds) !== holds) host.emit('hold', { holds });
  state.holds = holds;
}

function emit(port, type, data) {
  if (!isEmitter) return events.dispatchNow(port, new events.MessageEvent(type, { data }), true);
  for (const listener of [...events.listenersOf(port, type)]) {
    if (listener.once) port.off(type, listener.callback);
    try {
      listener.invoke(host.guard({ data }, 'a message event'));
    } catch (error) {
      host.declineInGap('an error in a listener of a port or an EventTarget');
      if (host.follows('port-listener-throw', 'AtOnce')) throw error;
      host.platform.reportListenerError(error);
    }
  }
  return true;
}

function close(port) {
  const state = stateOf(port);
  if (state.isClosed) return;
  state.isClosed = true;
  setRef(port, false);
  host.emit('port-closed', { port: state.id });
  host.queue('close', () => {
    const { id, isClosed } = stateOf(state.sibling);
    if (!isClosed) host.queue('message', () => close(state.sibling), { port: id, isUrgent: true });
    emit(port, 'close');
  });
}

function listen(port, type, callback, once) {
  const invoke = (event) => (type === 'message' ? callback.call(port, event.data) : callback.call(port));
  events.listen(port, type, callback, { once }, invoke);
  return port;
}

class MessagePort extends events.EventTarget {
  postMessage(message, transfer) {
    const data = clone(message, transfer);
    const { sibling, isClosed } = stateOf(this);
    if (isClosed) return;
    host.queue('message', () => emit(sibling, 'message', data), { port: stateOf(sibling).id });
  }

  start() {
    host.emit('port', { port: stateOf(this).id, isStarted: true });
  }

  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    close(this);
  }

  ref() {
    setRef(this, true);
  }

  unref() {
    setRef(this, false);
  }

  hasRef() {
    return Boolean(stateOf(this).holds);
  }

  on(type, callback) {
    return listen(this, type, callback, false);
  }

  addListener(type, callback) {
    return listen(this, type, callback, false);
  }

  once(type, callback) {
    return listen(this, type, callback, true);
  }

  off(type, callback) {
    events.unlisten(this, type, callback);
    return this;
  }

  removeListener(type, callback) {
    return this.off(type, callback);
  }

  [events.LISTENERS_CHANGED](type, count) {
    const state = stateOf(this);
    if (type !== 'message' || Boolean(state.isListening) === count > 0) return;
    state.isListening = count > 0;
    setRef(this, state.isListening);
    host.emit('port', { port: state.id, isStarted: state.isListening });
  }
}
events.defineHandler(MessagePort.prototype, 'message');
host.guard(MessagePort.prototype, 'MessagePort');

const MessageChannel = channelOf(MessagePort);
const workerThreads = { MessageChannel, MessagePort, isMainThread: true, parentPort: null, threadId: 0 };

module.exports = { MessageChannel, MessagePort, workerThreads: host.guard(workerThreads, 'require:worker_threads') };
