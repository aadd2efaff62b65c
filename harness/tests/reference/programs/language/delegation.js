// Prints the job at which everything happens, for each way to interrupt each kind of `yield*`.
const values = { plain: () => 1, fulfilled: () => Promise.resolve(1), rejected: () => Promise.reject(1) };
const sources = {
  array: () => [1, 2],
  *sync(log) {
    try {
      yield 1;
    } catch (error) {
      log('caught');
      yield 2;
    } finally {
      log('inner finally');
    }
  },
  *rejecting(log) {
    try {
      yield Promise.reject(1);
    } finally {
      log('inner finally');
    }
  },
  async *async(log) {
    try {
      yield 1;
    } finally {
      log('inner finally');
    }
  },
  async *failing() {
    yield Promise.reject(1);
  },
  bare: () => ({ [Symbol.asyncIterator]: () => ({ next: () => ({ value: Promise.resolve(1) }) }) }),
  manual: (log) => ({
    [Symbol.asyncIterator]: () => ({
      next: () => ({ value: 1 }),
      throw: () => ({ value: Promise.resolve(1) }),
      return: (value) => log(`return ${typeof value}`) || { value: Promise.resolve(1), done: true },
    }),
  }),
};

async function trial(title, start) {
  const events = [];
  let jobs = 0;
  const log = (event) => void events.push(`${event}@${jobs}`);
  const ruler = new Promise(function count(done) {
    if (++jobs < 30) Promise.resolve(done).then(count);
    else done();
  });
  start(log, (promise) => promise.then(({ done }) => log(done ? 'done' : 'value'), () => log('rejected')));
  await ruler;
  console.log(`${title}: ${events.join(', ')}`);
}

(async () => {
  for (const [kind, source] of Object.entries(sources)) {
    for (const method of kind === 'bare' ? ['return'] : ['next', 'return', 'throw']) {
      for (const name of method === 'return' ? Object.keys(values) : ['plain']) {
        if (kind === 'bare' && name === 'rejected') continue;
        await trial(`${kind} ${method} ${name}`, (log, watch) => {
          const items = (async function* () {
            try {
              yield* source(log);
            } finally {
              log('outer finally');
            }
          })();
          const value = values[name]();
          if (name === 'rejected') value.catch(() => {});
          [items.next(), items[method](value), items.next()].forEach(watch);
        });
      }
    }
    if (Array.fromAsync && kind !== 'bare' && kind !== 'manual') {
      await trial(`${kind} collected`, (log, watch) => watch(Array.fromAsync(source(log))));
      await trial(`${kind} mapped`, (log, watch) => watch(Array.fromAsync(source(log), values.rejected)));
    }
  }
})();
