// Gets the async iterator of an iterable, adapting a synchronous one as V8 does.
'use strict';

const { awaitable } = require('./await.js');

const closesOnRejection = host.follows('sync-iterator-close', 'Closes');

/** The result of an iterator's method. V8's complaint about a bad one quotes the source. */
function checked(result) {
  if (Object(result) !== result) host.unsupported('an iterator result that is no object');
  return result;
}

function closeQuietly(iterator) {
  try {
    iterator.return?.();
  } catch {
    // The rejection that caused the closing takes precedence.
  }
}

function adapted(iterator) {
  const { next } = iterator;
  const forward = (name) =>
    async function (...args) {
      const method = name === 'next' ? next : iterator[name];
      if (method === undefined || method === null) {
        if (name === 'return') return { value: args[0], done: true };
        if (!closesOnRejection) throw args[0];
        iterator.return?.();
        throw require('./engine-errors.js').withUnknownMessage(new TypeError());
      }
      const { done, value } = checked(method.apply(iterator, args));
      try {
        return { value: await awaitable(value), done: Boolean(done) };
      } catch (reason) {
        if (closesOnRejection && !done && name !== 'return') closeQuietly(iterator);
        throw reason;
      }
    };
  return { next: forward('next'), return: forward('return'), throw: forward('throw') };
}

function iteratorOf(iterable) {
  const open = iterable?.[Symbol.asyncIterator];
  if (typeof open === 'function') return checked(open.call(iterable));
  if (open !== undefined && open !== null) host.unsupported('async iteration of what is not iterable');
  const openSync = iterable?.[Symbol.iterator];
  if (typeof openSync !== 'function') host.unsupported('async iteration of what is not iterable');
  return adapted(checked(openSync.call(iterable)));
}

module.exports = { checked, iteratorOf };
