// Preloaded to print each process warning as one line, in place of the runtime's own listener.
'use strict';

const printError = console.error;

/** A script may replace `describe`, which returns null for a warning that is not to be printed. */
const warnings = {
  describe: ({ name, message }) =>
    `Warning: ${name === 'Warning' ? String(message).split('\n')[0] : name}`,
};

process.removeAllListeners('warning');
process.on('warning', (warning) => {
  if (!(warning instanceof Error)) return;
  if (warning.name === 'DeprecationWarning' && process.noDeprecation) return;
  const line = warnings.describe(warning);
  // Node prints warnings through the console, whose write queues a tick, so this does too.
  if (line !== null) printError(line);
});

module.exports = warnings;
