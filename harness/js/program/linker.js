// Runs a program's modules, which are given as functions, in a page or in the reference.
// ES modules follow the standard's InnerModuleEvaluation, so they take no job that it does not.
/* exported link */
'use strict';

/**
 * @typedef {object} Module
 * @property {string} path
 * @property {Record<string, number | null>} requires The module behind each specifier; null is an empty one.
 * @property {Record<string, number | null>} imports
 * @property {string[]} [dependencies] What an ES module imports from, in order. CommonJS has no such list.
 * @property {number[]} [stars] The dependencies whose exports it passes on.
 * @property {boolean} [awaits]
 * @property {Function | null} body
 *
 * @typedef {object} Host
 * @property {(specifier: string, from: Module) => unknown} other The exports of what is no file of the program.
 * @property {(module: Module) => Function} body A module's body. It throws if there is none.
 * @property {(load: () => unknown) => Promise<unknown>} later Loads a module for `import()`.
 * @property {(module: Module) => void} beforeRequireOfModule Throws where `require` cannot load an ES module.
 * @property {(module: Module) => object} meta
 * @property {object} global
 * @property {(module: object, require: Function) => void} [adapt] Completes what a CommonJS module is given.
 * @property {(exports: unknown) => void} [onCycle] A module that is still loading is required again.
 * @property {(exports: unknown) => void} [onLoaded] A CommonJS module has run to its end.
 */

/**
 * Returns the function that runs the first module. It returns a promise if that has to wait.
 * @param {Module[]} modules
 * @param {Host} host
 */
function link(modules, host) {
  const { create, defineProperty, keys } = Object;
  const hasOwn = Function.call.bind(Object.prototype.hasOwnProperty);
  const newNamespace = () => create(null, { [Symbol.toStringTag]: { value: 'Module' } });
  const records = modules.map((module) => ({ module, namespace: newNamespace(), waiting: [] }));
  let asynchronous = 0;

  function find(record, table, specifier) {
    const targets = record.module[table];
    if (hasOwn(targets, specifier) && targets[specifier] !== null) return records[targets[specifier]];
    const exports = hasOwn(targets, specifier) ? {} : host.other(specifier, record.module);
    return { module: {}, namespace: newNamespace(), commonJs: { exports } };
  }

  function define(namespace, name, get) {
    if (!(name in namespace)) defineProperty(namespace, name, { get, enumerable: true });
  }

  function passOn(namespace, exports) {
    for (const name of keys(Object(exports))) if (name !== 'default') define(namespace, name, () => exports[name]);
  }

  function handleOf(record) {
    let meta;
    return {
      env: {},
      get meta() {
        return meta || (meta = host.meta(record.module));
      },
      import: (specifier) =>
        host.later(() => {
          const target = find(record, 'imports', String(specifier));
          const waits = start(target);
          return waits ? waits.then(() => target.namespace) : target.namespace;
        }),
      define: (getters) => getters.forEach(([name, get]) => define(record.namespace, name, get)),
    };
  }

  function runCommonJs(record) {
    if (record.isLoading && host.onCycle) host.onCycle(record.commonJs.exports);
    if (record.commonJs) return record.commonJs.exports;
    const { path } = record.module;
    const module = (record.commonJs = { id: record === records[0] ? '.' : path, filename: path, exports: {} });
    const require = (specifier) => required(find(record, 'requires', specifier));
    require.main = records[0].commonJs;
    const folder = path.slice(0, path.lastIndexOf('/'));
    if (host.adapt) host.adapt(module, require);
    record.isLoading = true;
    try {
      const wrapper = host.body(record.module);
      wrapper(module.exports, require, module, path, folder, handleOf(record), host.global).call(module.exports);
    } catch (error) {
      record.commonJs = undefined;
      throw error;
    } finally {
      record.isLoading = false;
    }
    if (host.onLoaded) host.onLoaded(module.exports);
    return module.exports;
  }

  function required(record) {
    if (!record.module.dependencies) return runCommonJs(record);
    host.beforeRequireOfModule(record.module);
    if (start(record)) throw new Error('require() cannot load a module that has a top-level await');
    const { namespace } = record;
    if ('module.exports' in namespace) return namespace['module.exports'];
    if ('default' in namespace && !('__esModule' in namespace)) defineProperty(namespace, '__esModule', { value: true });
    return namespace;
  }

  function passOnStars({ module, namespace, dependencies }) {
    for (const index of module.stars) passOn(namespace, dependencies[index].namespace);
  }

  /** Finds all that a module imports, and makes its hoisted exports readable. */
  function instantiate(record) {
    const { module } = record;
    if (record.dependencies || !module.dependencies) return;
    record.dependencies = module.dependencies.map((specifier) => find(record, 'imports', specifier));
    const handle = handleOf(record);
    handle.namespaces = record.dependencies.map(({ namespace }) => namespace);
    const body = host.body(module);
    if (module.awaits) {
      record.run = () => body(handle);
    } else {
      const paused = body(handle);
      paused.next();
      record.run = () => void paused.next();
    }
    record.dependencies.forEach(instantiate);
    passOnStars(record);
  }

  function evaluate(record) {
    if (record.failure) throw record.failure.error;
    if (record.isStarted) return;
    record.isStarted = true;
    try {
      if (record.dependencies) evaluateModule(record);
      else adopt(record.namespace, runCommonJs(record));
    } catch (error) {
      record.failure = { error };
      throw error;
    }
  }

  function adopt(namespace, exports) {
    define(namespace, 'default', () => exports);
    passOn(namespace, exports);
  }

  function evaluateModule(record) {
    record.pending = 0;
    for (const dependency of record.dependencies) {
      evaluate(dependency);
      if (!dependency.turn) continue;
      record.pending += 1;
      dependency.waiting.push(record);
    }
    if (record.pending > 0 || record.module.awaits) record.turn = ++asynchronous;
    if (record.pending === 0) execute(record);
  }

  function execute(record) {
    passOnStars(record);
    const promise = record.run();
    if (promise) promise.then(() => fulfil(record), (error) => reject(record, error));
  }

  function settle(record) {
    record.turn = 0;
    if (record.settlers) record.settlers.resolve();
  }

  function gatherReady(record, ready) {
    for (const parent of record.waiting) {
      if (parent.failure || --parent.pending > 0) continue;
      ready.push(parent);
      if (!parent.module.awaits) gatherReady(parent, ready);
    }
    return ready;
  }

  function fulfil(record) {
    settle(record);
    for (const ready of gatherReady(record, []).sort((a, b) => a.turn - b.turn)) {
      if (ready.failure) continue;
      try {
        execute(ready);
        if (!ready.module.awaits) settle(ready);
      } catch (error) {
        reject(ready, error);
      }
    }
  }

  function reject(record, error) {
    if (record.failure) return;
    record.failure = { error };
    if (record.settlers) record.settlers.reject(error);
    for (const parent of record.waiting) reject(parent, error);
  }

  /** Runs a module, and returns a promise if it has to wait. */
  function start(record) {
    instantiate(record);
    evaluate(record);
    if (record.turn && !record.promise) {
      record.promise = new Promise((resolve, reject) => (record.settlers = { resolve, reject }));
    }
    return record.turn ? record.promise : undefined;
  }

  return () => (modules[0].dependencies ? start(records[0]) : void runCommonJs(records[0]));
}
