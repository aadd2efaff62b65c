// Gives `error.stack` its first line, as in V8, for a program that mentions it.
//
// One frame stands for all. The console drops it, as the harness drops real frames, and printing
// it in any other form is unsupported.
'use strict';

const engineStack = Object.getOwnPropertyDescriptor(Error.prototype, 'stack').get;

const stack = {
  get() {
    const place = String(engineStack.call(this)).replace(/^ *at /, '');
    return `${Error.prototype.toString.call(this)}\n    at __loopdiff (${place})`;
  },
  set(value) {
    require('./errors.js').hide(this, 'stack', value);
  },
  configurable: true,
};

Object.defineProperty(Error.prototype, 'stack', stack);
Error.captureStackTrace = (object) => {
  if (!(object instanceof Error)) host.unsupported('the stack of what is no error');
};
