// Notices what only a whole Node can do. A fork has none of Node's helper threads and no process group.
'use strict';

const { beforeCalls, whenLoaded } = require('./builtins.js');

const COMPILERS = ['compile', 'compileStreaming', 'instantiate', 'instantiateStreaming'];

/** @param {() => void} listener Runs before the program does any such thing. */
function onUnforkable(listener) {
  beforeCalls(global.WebAssembly, COMPILERS, listener);
  whenLoaded('worker_threads', (threads) => beforeCalls(threads, ['Worker'], listener));
  whenLoaded('child_process', (processes) => {
    beforeCalls(processes.ChildProcess.prototype, ['spawn'], listener);
    beforeCalls(processes, ['execFileSync', 'execSync', 'spawnSync'], listener);
  });
}

module.exports = { onUnforkable };
