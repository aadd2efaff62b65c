const EventEmitter = require('events');
const util = require('util');

let jobs = 0;
(function count() {
  if (++jobs < 30) Promise.resolve().then(count);
})();
const log = (...values) => console.log(`${jobs}`, ...values);

function Old() {
  EventEmitter.call(this);
}
util.inherits(Old, EventEmitter);
class Modern extends EventEmitter {}

for (const emitter of [new Old(), new Modern()]) {
  const second = (value) => log('second', value);
  emitter.on('removeListener', (type) => log('removed', type));
  emitter.on('newListener', (type) => log('added', type));
  emitter.once('x', () => emitter.off('x', second)).on('x', second).prependListener('x', () => log('first'));
  log(emitter.emit('x', 1), emitter.emit('y'), emitter.listenerCount('x'), emitter.eventNames());
  emitter.removeAllListeners();
  for (const thrown of [new Error('no'), 'text']) {
    try {
      emitter.emit('error', thrown);
    } catch (error) {
      log(error);
    }
  }
}

const emitter = new EventEmitter({ captureRejections: true });
EventEmitter.once(emitter, 'a').then(log);
EventEmitter.once(emitter, 'b').catch((error) => log(error.message));
emitter.emit('a', 1, 2);
if (EventEmitter.on) {
  (async () => {
    for await (const args of EventEmitter.on(emitter, 'c')) log(args);
  })().catch((error) => log('iteration ended by', error.message));
  emitter.on('c', async () => {
    throw new Error('captured');
  });
  emitter.emit('c', 3);
}
for (let count = 0; count < 11; count++) emitter.on('many', log);
try {
  emitter.on('x', 5);
} catch (error) {
  log(error.code, error.message);
}
