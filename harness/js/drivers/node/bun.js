// Preloaded into Bun, which prints a thrown, a rejected and a logged error all alike.
'use strict';

const { writeSync } = require('fs');
const { createFormatter } = require('./format.js');
require('./warnings.js');

/** Marks a line that stands for the account that follows it, and one after which nothing counts. */
const THROWN = '\x1ethrown\x1e';
const LAST_WORDS = '\x1eloopdiff\x1e';
const { describeThrown, format } = createFormatter({ major: 20 });

// Bun does not call a monitor for a rejection.
process.on('uncaughtExceptionMonitor', (error) => {
  if (process.listenerCount('uncaughtException') > 0) return;
  const unparsed = error?.name === 'BuildMessage' || /^\d+ errors building /.test(error?.message);
  const line = unparsed ? `${LAST_WORDS}Uncaught SyntaxError` : `${THROWN}Uncaught ${describeThrown(error)}`;
  writeSync(2, `${line}\n`);
});

for (const method of ['log', 'info', 'warn', 'error', 'debug']) {
  const print = console[method];
  console[method] = (...args) =>
    args.some((value) => value instanceof Error) ? print(format(args)) : print(...args);
}
