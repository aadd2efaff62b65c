// Process warnings.
'use strict';

const { ownEmitter, queueTick } = require('./process.js');

/** What Node's own listener prints in place of a warning's usual line. */
const lines = new WeakMap();

/** Node's own listener, which a program can remove. */
function print(warning) {
  if (!(warning instanceof Error)) return;
  const { name } = warning;
  const line = lines.has(warning) ? lines.get(warning) : `Warning: ${name === 'Warning' ? warning.message.split('\n')[0] : name}`;
  if (line !== undefined) host.print(line);
}

function emitSoon(warning) {
  host.slow(2);
  queueTick(() => ownEmitter().emit('warning', warning), 'warning');
}

/** Emits a warning for which Node's own listener prints `line`, if anything. */
function warn(warning, line) {
  lines.set(warning, line);
  emitSoon(warning);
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
  emitSoon(warning);
}

module.exports = { emitWarning, print, warn };
