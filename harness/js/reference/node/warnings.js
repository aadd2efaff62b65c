// Process warnings.
'use strict';

const { process, emit } = require('./process.js');

// Emits a warning from a tick. `line` is what Node's own listener prints, if anything.
function warn(warning, line) {
  host.slow(2);
  process.nextTick(() => {
    if (line !== undefined) host.print(line);
    emit('warning', warning);
  });
}

function emitWarning(message, typeOrOptions = 'Warning', code = undefined) {
  const options = typeof typeOrOptions === 'string' ? { type: typeOrOptions, code } : typeOrOptions;
  if (options?.detail !== undefined) host.unsupported('a warning with a detail');
  let warning = message;
  if (typeof message === 'string') {
    warning = Object.assign(new Error(message), { name: options.type ?? 'Warning' });
    if (options.code !== undefined) warning.code = options.code;
  } else if (!(message instanceof Error)) {
    host.unsupported('a warning that is neither a string nor an Error');
  }
  warn(warning, `Warning: ${warning.name === 'Warning' ? warning.message.split('\n')[0] : warning.name}`);
}

module.exports = { emitWarning, warn };
