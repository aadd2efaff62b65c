// Completes the error of `Promise.any`, to which QuickJS gives no message and V8 no frames.
'use strict';

const MESSAGE = 'All promises were rejected';

function fallBack(key, text) {
  Object.defineProperty(AggregateError.prototype, key, {
    get() {
      const inherited = Reflect.get(Error.prototype, key, this);
      return isFromAny(this) ? text : inherited;
    },
    set(value) {
      require('./errors.js').hide(this, key, value);
    },
    configurable: true,
  });
}

// No constructor made it, so it is the only error without a stack of the engine's.
const isFromAny = (error) => error !== AggregateError.prototype && typeof host.natives.stackOf.call(error) !== 'string';

fallBack('message', MESSAGE);
fallBack('stack', `AggregateError: ${MESSAGE}`);
