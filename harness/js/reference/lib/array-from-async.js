// Replaces `Array.fromAsync`, whose version in QuickJS takes other numbers of jobs than V8's.
'use strict';

const { awaitable } = require('./await.js');
const { checked, iteratorOf } = require('./async-iterator.js');

async function fromAsync(items, ...[map, receiver]) {
  const isValid = items !== undefined && items !== null && (map === undefined || typeof map === 'function');
  if (!isValid || this !== Array) host.unsupported('Array.fromAsync with unusual arguments');
  const isIterable = items[Symbol.asyncIterator] ?? items[Symbol.iterator];
  const iterator = isIterable && iteratorOf(items);
  const { length } = iterator ? { length: Infinity } : items;
  const values = [];
  try {
    while (values.length < length) {
      const step = iterator ? checked(await awaitable(iterator.next())) : { value: await awaitable(items[values.length]) };
      if (step.done) break;
      values.push(map ? await awaitable(map.call(receiver, step.value, values.length)) : step.value);
    }
  } catch (error) {
    // Unlike `for await`, V8 closes even an iterator whose own `next` failed.
    try {
      if (iterator?.return) await awaitable(iterator.return());
    } catch {
      // The first error takes precedence.
    }
    throw error;
  }
  return values;
}

exports.fromAsync = fromAsync;
