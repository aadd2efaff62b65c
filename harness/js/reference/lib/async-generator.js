// Async generators, job for job as in V8.
//
// The rewritten source supplies the body as a synchronous generator. It yields `awaited(x)` for
// `await x` and `delegated(x)` for `yield* x`, and is resumed with the outcome.
'use strict';

const { awaitable } = require('./await.js');

const NativePromise = (async () => {})().constructor;
const nativePrototype = host.natives.getPrototypeOf(async function* () {}).prototype;
const awaitsDelegatedValues = host.follows('async-yield-star', 'AwaitsAgain');
const awaitsAtEnd = host.follows('async-generator-end', 'Awaits');
const NOTHING = Symbol('bare return');

class Instruction {
  constructor(kind, value) {
    this.kind = kind;
    this.value = value;
    this.origin = host.followsContinuations && require('../web/continuations.js').capture(kind === 'await' ? kind : 'yield');
  }
}

// The coroutines below yield instructions too. Each is answered with a completion, a pair such as
// ['next', value] or ['throw', reason]: `await` with the outcome, `emit` with the next request.
const wait = (value) => new Instruction('await', value);

function* emit(value, onFailedReturn = 'throw') {
  const request = yield new Instruction('emit', value);
  if (request[0] !== 'return') return request;
  const [mode, settled] = yield wait(request[1]);
  return [mode === 'next' ? 'return' : onFailedReturn, settled];
}

function* awaitAndEmit(value, onFailedReturn) {
  const outcome = yield wait(value);
  return outcome[0] === 'throw' ? outcome : yield* emit(outcome[1], onFailedReturn);
}

function* delegate(iterable) {
  const { checked, iteratorOf } = require('./async-iterator.js');
  const iterator = iteratorOf(iterable);
  const { next } = iterator;
  for (let [mode, sent] = ['next']; ; ) {
    const method = mode === 'next' ? next : iterator[mode];
    if (method === undefined || method === null) {
      if (mode !== 'return') host.unsupported(`${mode}() into an iterator without that method`);
      if (host.follows('yield-star-missing-return', 'AtOnce')) return [mode, sent];
      const [how, settled] = yield wait(sent);
      return [how === 'next' ? mode : how, settled];
    }
    const [how, result] = yield wait(method.call(iterator, sent));
    if (how === 'throw') throw result;
    if (checked(result).done) {
      if (mode === 'throw') host.declineInGap('a throw() that ends a yield*');
      return [mode === 'return' ? mode : 'next', result.value];
    }
    // Against the standard, newer V8 takes a `return` of a rejected promise for a `next`.
    const onFailedReturn = host.follows('yield-star-rejected-return', 'Resumes') ? 'next' : 'throw';
    [mode, sent] = yield* (awaitsDelegatedValues ? awaitAndEmit : emit)(result.value, onFailedReturn);
  }
}

function* perform(yielded) {
  if (!(yielded instanceof Instruction)) return yield* awaitAndEmit(yielded);
  if (yielded.kind === 'await') return yield yielded;
  try {
    return yield* delegate(yielded.value);
  } catch (error) {
    return ['throw', error];
  }
}

// A body's result is wrapped, to tell a `return` from running off the end.
const returned = (value) => new Instruction('return', value);

function* run(body) {
  for (let [mode, sent] = ['next']; ; ) {
    const { done, value } = body[mode](mode === 'return' ? returned(sent) : sent);
    if (done) {
      if (value === undefined && awaitsAtEnd) yield wait();
      return value === NOTHING ? undefined : value?.value;
    }
    [mode, sent] = yield* perform(value);
  }
}

function* returnWithoutBody(value) {
  const [how, settled] = yield wait(value);
  if (how === 'throw') throw settled;
  return settled;
}

class AsyncGenerator {
  #requests = [];
  #body;
  #coroutine;
  #isBusy = false;

  constructor(body) {
    this.#body = body;
  }

  static is = (value) => Object(value) === value && #body in value;

  next(value) {
    return this.#request('next', value);
  }

  return(value) {
    return this.#request('return', value);
  }

  throw(reason) {
    return this.#request('throw', reason);
  }

  #request(mode, value) {
    return new NativePromise((resolve, reject) => {
      this.#requests.push({ mode, value, resolve, reject });
      this.#serve();
    });
  }

  #serve() {
    while (!this.#isBusy && this.#requests.length > 0) {
      const { mode, value } = this.#requests[0];
      const body = this.#body;
      this.#body = undefined;
      if (!this.#coroutine && mode === 'return') this.#coroutine = returnWithoutBody(value);
      if (!this.#coroutine && mode === 'next' && body) this.#coroutine = run(body);
      if (this.#coroutine) this.#resume([mode, value]);
      else if (mode === 'throw') this.#requests.shift().reject(value);
      else this.#requests.shift().resolve({ value: undefined, done: true });
    }
  }

  #resume(completion) {
    this.#isBusy = true;
    let step;
    try {
      step = this.#coroutine.next(completion);
    } catch (error) {
      this.#coroutine = undefined;
      this.#isBusy = false;
      return this.#requests.shift().reject(error);
    }
    const { done, value } = step;
    if (!done && value.kind === 'await') return this.#resumeAfter(value);
    if (done) this.#coroutine = undefined;
    this.#isBusy = false;
    this.#requests.shift().resolve({ value: done ? value : value.value, done });
  }

  async #resumeAfter({ value, origin }) {
    if (host.isPromise(value) && host.natives.getOwnPropertyDescriptor(value, 'constructor')?.get) {
      host.unsupported('a promise whose constructor is a getter, in an async generator');
    }
    let outcome;
    try {
      outcome = ['next', await awaitable(value)];
    } catch (reason) {
      outcome = ['throw', reason];
    }
    if (origin) require('../web/continuations.js').restore(origin);
    this.#resume(outcome);
    this.#serve();
  }
}

// Like V8's, the objects have a tag, `Symbol.asyncIterator` and no class of their own.
Object.setPrototypeOf(AsyncGenerator.prototype, nativePrototype);
delete AsyncGenerator.prototype.constructor;

module.exports = {
  NOTHING,
  isAsyncGenerator: AsyncGenerator.is,
  start: (isConstructed, body) => (isConstructed ? host.unsupported('new of an async generator') : new AsyncGenerator(body)),
  awaited: wait,
  delegated: (iterable) => new Instruction('delegate', iterable),
  resumed: (value) => value,
  returned,
};
