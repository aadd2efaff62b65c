let jobs = 0;
(function count() {
  if (++jobs < 150) Promise.resolve().then(count);
})();
const log = (...values) => console.log(`${jobs}`, ...values);

class Source {
  static async *[Symbol.asyncIterator](first = 1) {
    try {
      yield first;
      yield Promise.resolve(arguments.length);
      yield* this.more();
    } finally {
      log('closing', await Promise.resolve('source'));
    }
  }

  static async *more() {
    if (jobs < 0) return;
    else yield this.name;
    return 'unseen';
  }
}

const plain = {
  async *items() {
    const sent = yield
    await null
    log('sent', sent)
    return yield* [Promise.resolve(1)]
  },
};

(async () => {
  outer: for await (const item of Source) {
    for await (const { length } of ['a', Promise.resolve('bc')]) {
      log(item, length);
      if (item === 1) continue outer;
      if (item === 'Source') break outer;
    }
  }
  let last;
  if (jobs > 0) for await (last of plain.items()) log(last);
  else log('never');
  try {
    for await (const item of Source) throw new Error(`left at ${item}`);
  } catch (error) {
    log(error.message);
  }
  const items = Source[Symbol.asyncIterator]();
  for (const method of ['next', 'throw', 'next', 'return']) items[method]('given').then(log, log);
})();
