// Runs an ES module as Node's entry.
'use strict';

const { state, listenForExit } = require('./process.js');

// The promise jobs that pass in Node's loader between a module's failure and its report.
const LOADER_JOBS = { 12: 2, 16: 8, 17: 6 }[host.major] ?? (host.major >= 22 ? 4 : 3);

exports.run = (body) => {
  if (host.major === 13) host.unsupported('the experimental module loader');
  let evaluated = body();
  state.awaitsModule = true;
  listenForExit();
  const jobs = LOADER_JOBS + (host.promiseState(evaluated)[0] === 'pending' ? 1 : 0);
  for (let job = 1; job < jobs; job++) evaluated = evaluated.then();
  const settle = () => {
    state.awaitsModule = false;
  };
  evaluated.then(settle, (error) => {
    settle();
    require('./failures.js').raise(error, 'unhandledRejection', 'Uncaught');
  });
};
