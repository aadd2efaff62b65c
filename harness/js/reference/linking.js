// Runs a program that loads other files: what `js/program/linker.js` needs of the reference.
'use strict';

const { platform } = host;
const modules = JSON.parse(host.describeModules());

/** A real `import()` may take this long, and may take no time at all. */
const IMPORT_MS = 60;

/** The exports of modules that are being loaded, to which a cycle has led back. */
const watched = new Set();

function other(specifier, from) {
  const name = specifier.replace(/^node:/, '');
  if (host.isNode && (host.has('require', name) || host.has('require', specifier))) return platform.require(specifier);
  if (!from.missing.includes(specifier)) host.unsupported(`loading ${specifier}, which is not among the program's files`);
  host.slow(3);
  throw require('./lib/engine-errors.js').withUnknownMessage(Object.assign(new Error(), { code: 'MODULE_NOT_FOUND' }));
}

/** When it comes back differs between the two variants, so that an output which depends on that is noticed. */
function later(load) {
  host.declineInGap('import()');
  const comesAtOnce = host.variant() === 1;
  if (!comesAtOnce) host.slow(IMPORT_MS);
  return new Promise((resolve) => (comesAtOnce ? resolve() : platform.loadLater(resolve))).then(load);
}

/** Node warns when an export that is not there yet is read. */
function onCycle(exports) {
  const GAP = 'a missing export in a cycle of require';
  const isPlain = Object(exports) === exports && Object.getPrototypeOf(exports) === Object.prototype;
  if (!isPlain || !host.says(GAP) || exports.__esModule) return;
  watched.add(exports);
  Object.setPrototypeOf(exports, new Proxy({}, {
    get: (target, name) => (name in target || name === '__esModule' ? target[name] : host.declineInGap(GAP)),
  }));
}

const linkerHost = {
  global: host.global,
  other,
  later,
  onCycle,
  onLoaded: (exports) => watched.delete(exports) && Object.setPrototypeOf(exports, Object.prototype),
  body: (module) => host.evaluate(modules.indexOf(module)),
  beforeRequireOfModule: () => host.declineInGap('require of an ES module'),
  meta: ({ path }) => host.guard(host.isNode ? { url: `file://${encodeURI(path)}` } : {}, 'import.meta'),
  adapt(module, load) {
    if (!host.isNode) return;
    module.require = load;
    host.guard(module, 'module');
    host.guard(load, 'module.require');
  },
};

/** The function that runs the entry. That of an ES module gives a promise. */
exports.entry = () => {
  const main = require('../program/linker.js')(modules, linkerHost);
  if (!host.isModule) return main;
  return async () => {
    const evaluated = main();
    if (evaluated) await evaluated;
  };
};
