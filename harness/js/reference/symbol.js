// Replaces `Symbol` with a copy whose well-known symbols can be deleted, for versions that lack some.
/* global ownNames */
'use strict';

const NativeSymbol = Symbol;
const copy = { Symbol: (description) => NativeSymbol(description) }.Symbol;
for (const name of ownNames(NativeSymbol)) {
  Object.defineProperty(copy, name, { value: NativeSymbol[name], configurable: true });
}
NativeSymbol.prototype.constructor = copy;
globalThis.Symbol = copy;
