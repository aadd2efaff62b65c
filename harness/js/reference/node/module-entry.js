// Runs an ES module as Node's entry.
'use strict';

const { state, listenForExit } = require('./process.js');

// The promise jobs that pass in Node's loader between a module's failure and its report.
const LOADER_JOBS = host.major >= 22 ? 4 : 3;

exports.run = (body) => {
  let evaluated = body();
  state.awaitsModule = true;
  listenForExit();
  for (let job = 1; job < LOADER_JOBS; job++) evaluated = evaluated.then();
  const settle = () => {
    state.awaitsModule = false;
  };
  evaluated.then(settle, (error) => {
    settle();
    require('./failures.js').raise(error, 'unhandledRejection', 'Uncaught');
  });
};
