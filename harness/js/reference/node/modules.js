// `require`, for the built-in modules.
'use strict';

const asIs = (exported) => exported;

// The modules that are not in lib/: their file, and how to get them from its exports.
const OWN_MODULES = {
  fs: ['./fs.js', asIs],
  'fs/promises': ['./fs.js', (fs) => fs.promises],
  http: ['./http.js', asIs],
  net: ['./net.js', asIs],
  process: ['./process.js', ({ process }) => process],
  worker_threads: ['./ports.js', ({ workerThreads }) => workerThreads],
};

const MODELLED = new Set(['assert', 'assert/strict', 'buffer', 'console', 'events', 'path', 'perf_hooks', 'timers', 'timers/promises', 'util']);

// The most that loading a module takes, in milliseconds, where Node does not load it at start-up.
const LOAD_TIMES = { assert: 15, http: 30, net: 20, perf_hooks: 10, 'timers/promises': 3, worker_threads: 15 };

const loaded = new Set();

function notFound(specifier) {
  if (specifier.startsWith('.') || specifier.startsWith('/')) host.unsupported('requiring a file');
  const isPrefixed = specifier.startsWith('node:') && host.has('require', 'node:');
  if (isPrefixed || host.isModule) host.unsupported(`the unknown module ${specifier}`);
  const stack = require('../lib/wording.js').listsRequireStack ? `\nRequire stack:\n- /case/${host.fileName}` : '';
  host.slow(3);
  return Object.assign(new Error(`Cannot find module '${specifier}'${stack}`), { code: 'MODULE_NOT_FOUND' });
}

exports.load = (specifier) => {
  if (typeof specifier !== 'string') host.unsupported('require of something that is no string');
  const takesPrefix = host.isModule || host.has('require', 'node:');
  const name = takesPrefix ? specifier.replace(/^node:/, '') : specifier;
  if (!host.has('require', name) && !host.has('require', specifier)) throw notFound(specifier);
  if (host.isInDoubt('require', name)) host.unsupported(`the ${name} module`);
  if (!loaded.has(name) && name in LOAD_TIMES) host.slow(LOAD_TIMES[name]);
  loaded.add(name);
  const [file, pick] = OWN_MODULES[name] ?? [`../lib/${name.replace('/', '-')}.js`, asIs];
  return MODELLED.has(name) || name in OWN_MODULES ? pick(require(file)) : require('../lib/packages.js').unmodelled(`the ${name} module`);
};
