// Notices what only a whole Node can do. A fork has none of Node's helper threads and no process
// group, and shares the server's seed.
'use strict';

const { beforeCalls, onLoad, whenLoaded } = require('./builtins.js');

const COMPILERS = ['compile', 'compileStreaming', 'instantiate', 'instantiateStreaming'];

/** @param {() => void} listener Runs before the program does any such thing. */
function onUnforkable(listener) {
  beforeCalls(Math, ['random'], listener);
  beforeCalls(global.WebAssembly, COMPILERS, listener);
  whenLoaded('worker_threads', (threads) => beforeCalls(threads, ['Worker'], listener));
  onLoad((name) => name === 'child_process' && listener());
}

module.exports = { onUnforkable };
