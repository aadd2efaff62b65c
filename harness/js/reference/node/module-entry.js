// Runs an ES module as Node's entry.
'use strict';

const { state, listenForExit } = require('./process.js');

// The promise jobs that pass in Node's loader between a module's failure and its report.
const JOBS = { Two: 2, Three: 3, Four: 4, Six: 6, Eight: 8 };
const GAP = 'a failing module beside pending jobs';

function loaderJobs() {
  const isKnown = !host.hasProject && !host.says(GAP);
  if (isKnown) return JOBS[Object.keys(JOBS).find((value) => host.follows('module-failure-jobs', value))];
  return undefined;
}

function settle() {
  state.awaitsModule = false;
}

function fail(error) {
  settle();
  require('./failures.js').raise(error, 'unhandledRejection', 'Uncaught', error);
}

exports.run = (body) => {
  const evaluated = body();
  state.awaitsModule = true;
  listenForExit();
  const [outcome, reason] = host.promiseState(evaluated);
  if (outcome === 'rejected' && !host.awaits && host.follows('entry-in-microtask', 'IfItAwaits')) {
    if (process.listenerCount('uncaughtException') > 0) host.unsupported('going on after a module has failed');
    fail(reason);
  }
  const hasAwaited = outcome === 'pending';
  evaluated.then(settle, (error) => {
    const jobs = loaderJobs();
    // Where their number is not known, it must not matter.
    if (jobs === undefined && host.hasJobs()) host.unsupported(GAP);
    let delayed = Promise.resolve();
    for (let job = hasAwaited ? 1 : 2; job < (jobs ?? 0); job++) delayed = delayed.then();
    delayed.then(() => fail(error));
  });
};
