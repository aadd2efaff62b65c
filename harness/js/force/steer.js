// Makes a race come out one way, by busy-waiting until a set time at some places of the program.
// `plan` gives those times, in milliseconds, for each timer start, printed line and callback end,
// and for how long the thread pool is kept busy.
/* exported steer */
function steer(plan) {
  'use strict';
  const onNode = typeof process === 'object';
  const world = onNode ? global : window;
  const now = () => {
    if (!onNode) return performance.now();
    const [seconds, nanoseconds] = process.hrtime();
    return seconds * 1e3 + nanoseconds / 1e6;
  };
  let start = -Infinity;
  const pass = (place) => {
    const until = start + (start > -Infinity ? plan[place].shift() : 0);
    while (now() < until);
  };
  const after = (place, action) =>
    function (...args) {
      try {
        return action.apply(this, args);
      } finally {
        pass(place);
      }
    };
  const replace = (owner, name, wrapper) => {
    for (const symbol of Object.getOwnPropertySymbols(owner[name])) wrapper[symbol] = owner[name][symbol];
    owner[name] = wrapper;
  };

  for (const name of ['setTimeout', 'setInterval', 'setImmediate'].filter((name) => name in world)) {
    const original = world[name];
    replace(world, name, (callback, ...args) => {
      if (name !== 'setImmediate') pass('timers');
      return original(typeof callback === 'function' ? after('callbacks', callback) : callback, ...args);
    });
  }
  for (const name of ['log', 'info', 'warn', 'error']) replace(console, name, after('prints', console[name]));

  // First uses are slow, and no busy-wait can take time back.
  if (onNode) {
    const { write } = process.stdout;
    process.stdout.write = (text, done) => write.call(process.stdout, '', done);
    for (let round = 0; round < 3; round++) console.log('');
    delete process.stdout.write;
    const timer = setTimeout(() => {}, 2 ** 31 - 1);
    const { refresh } = timer;
    replace(Object.getPrototypeOf(timer), 'refresh', function () {
      pass('timers');
      return refresh.call(this);
    });
    clearTimeout(timer);
    clearImmediate(setImmediate(() => {}));
  }

  // The program's own requests then wait behind these, and start together as the threads come free.
  const occupyPool = (() => {
    if (plan.pool === 0 || typeof require !== 'function') return () => {};
    const crypto = require('crypto');
    const derive = (method, rounds, ...done) => crypto[method]('', '', Math.ceil(rounds), 20, 'sha1', ...done);
    derive('pbkdf2Sync', 1);
    const before = now();
    derive('pbkdf2Sync', 2000);
    const rounds = (2000 * plan.pool) / (now() - before);
    return () => [1, 2, 3, 4].forEach(() => derive('pbkdf2', rounds, () => {}));
  })();

  start = Math.ceil(now());
  while (now() < start + plan.start);
  occupyPool();
  return () => pass('script');
}
