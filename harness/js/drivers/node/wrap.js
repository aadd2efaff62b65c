// Preloaded to run a user-defined runtime's own scripts around the program.
'use strict';

const { LOOPDIFF_BEFORE: before, LOOPDIFF_AFTER: after } = process.env;
delete process.env.LOOPDIFF_BEFORE;
delete process.env.LOOPDIFF_AFTER;

if (after) {
  // The harness ends the program with a call to this. `require` runs the script only once.
  const runAfter = () => require(after);
  Object.defineProperty(global, '__loopdiffAfter', { value: runAfter });

  // A main body that throws never gets there, yet goes on if the error is handled.
  const handleUncaught = process._fatalException;
  process._fatalException = function (...details) {
    const handled = handleUncaught.apply(this, details);
    if (handled) runAfter();
    return handled;
  };
}
if (before) require(before);
