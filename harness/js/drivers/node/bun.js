// Preloaded into Bun, which prints a thrown, a rejected and a logged error all alike.
'use strict';

const { writeSync } = require('fs');
const { createFormatter } = require('./format.js');
require('./warnings.js');

const THROWN = '\x1ethrown\x1e';
const { describeThrown, format } = createFormatter({ major: 20 });

// Bun does not call a monitor for a rejection.
process.on('uncaughtExceptionMonitor', (error) => {
  if (process.listenerCount('uncaughtException') > 0) return;
  const unparsed = ['BuildMessage', 'AggregateError'].includes(error?.name) && !error.stack;
  writeSync(2, `${THROWN}Uncaught ${unparsed ? 'SyntaxError' : describeThrown(error)}\n`);
});

for (const method of ['log', 'info', 'warn', 'error', 'debug']) {
  const print = console[method];
  console[method] = (...args) =>
    args.some((value) => value instanceof Error) ? print(format(args)) : print(...args);
}
