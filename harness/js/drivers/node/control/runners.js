// Learns which tests pass and fail from inside mocha, jest, vitest and node:test, whatever their
// reporters print. It can also keep them to one file.
'use strict';

const Module = require('module');
const { join } = require('path');
const { intercept, onLoad } = require('../builtins.js');
const { note } = require('./controller.js');
const sites = require('./sites.js');

/**
 * @param {string[]} titles Those of its suites, and then its own.
 * @param {string | undefined} file
 * @param {boolean} passed
 * @param {any} [error]
 */
function report(titles, file, passed, error) {
  const name = titles.filter(Boolean).join(' ');
  const message = passed ? undefined : String((error && error.message) || error || '').slice(0, 2000);
  note('test', { name, file: file && sites.fromRoot(file.replace(/^file:\/\//, '')), passed, message });
}

function watchMocha(exports, reports, onlyFile) {
  const { prototype = {} } = exports.Runner || exports;
  const { emit } = prototype;
  prototype.emit = function (event, test, error) {
    if (event === 'suite' && test.root && onlyFile) {
      for (const kind of ['suites', 'tests']) test[kind] = test[kind].filter(({ file }) => file === onlyFile);
    }
    if (event === 'suite' || event === 'test') {
      const name = test.fullTitle();
      sites.enter(test.file, () => name);
    }
    if (reports && (event === 'pass' || event === 'fail')) {
      report([test.fullTitle()], test.file, event === 'pass', error);
    }
    return emit.apply(this, arguments);
  };
}

/** Jest adds each file's results to its totals through this package. */
function watchJestResults(exports) {
  const addResult = (totals, result) => {
    const { testFilePath: file, testExecError: error } = result;
    for (const { ancestorTitles, title, status, failureMessages } of result.testResults) {
      if (status !== 'passed' && status !== 'failed') continue;
      report([...ancestorTitles, title], file, status === 'passed', failureMessages[0]);
    }
    if (error) report([sites.fromRoot(file)], file, false, error);
    return exports.addResult(totals, result);
  };
  return Object.defineProperties({}, { ...Object.getOwnPropertyDescriptors(exports), addResult: { value: addResult, enumerable: true } });
}

function watchJestFiles(exports) {
  const Runtime = exports.default || exports;
  intercept(Runtime.prototype, 'requireInternalModule', (call, _, runtime) => {
    const test = () => {
      const { global: sandbox } = runtime._environment || runtime.environment || {};
      const matchers = sandbox && sandbox[Symbol.for('$$jest-matchers-object')];
      return matchers && matchers.state.currentTestName;
    };
    sites.enter(runtime._testPath || runtime.testPath, test);
    return call();
  });
}

/** Jest runs the files that its sequencer gives back. */
function keepJestTo(onlyFile, exports) {
  const Sequencer = exports.default || exports;
  intercept(Sequencer.prototype, 'sort', (call) => call().filter(({ path }) => path === onlyFile));
}

/** Every reporter of node:test is fed by one stream, which also emits each result as an event. */
function watchNodeTests(reports) {
  const { prototype } = require('stream').Readable;
  // A test is announced twice: as it begins, and again, in the order of the file, just before its result.
  const [begun, titles] = [[], []];
  function emit(event, test) {
    if (event === 'test:dequeue') {
      begun.splice(test.nesting, Infinity, test.name);
      const name = begun.join(' ');
      sites.enter(undefined, () => name);
    }
    if (event === 'test:start') titles.splice(test.nesting, Infinity, test.name);
    if (event === 'test:pass' || event === 'test:fail') {
      const { error, type } = test.details || {};
      const isOwn = error ? error.failureType !== 'subtestsFailed' : type !== 'suite';
      if (reports && isOwn && !test.skip && !test.todo) {
        const path = [...titles.slice(0, test.nesting), test.name];
        report(path, test.file || process.argv[1], !error, error && (error.cause || error));
      }
    }
    return Object.getPrototypeOf(prototype).emit.apply(this, arguments);
  }
  Object.defineProperty(prototype, 'emit', { value: emit, configurable: true, writable: true });
}

/** Vitest is made of ES modules, which cannot be patched, but it takes one more reporter. */
function addVitestReporter(onlyFile) {
  const { argv } = process;
  global[Symbol.for('loopdiff.report')] = report;
  const own = argv.some((word) => word.startsWith('--reporter')) ? [] : ['--reporter=default'];
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  argv.splice(end, 0, ...own, `--reporter=${join(__dirname, 'vitest.mjs')}`, ...(onlyFile ? [onlyFile] : []));
}

/**
 * @param {boolean} reports Whether the results are wanted, and not only the tests' bounds.
 * @param {string} [onlyFile] The path of the one test file that is wanted.
 */
function watchRunners(reports, onlyFile) {
  intercept(Module.prototype, 'load', (call, _, module) => {
    call();
    const file = module.filename;
    if (/\/mocha\/lib\/runner\.c?js$/.test(file)) watchMocha(module.exports, reports, onlyFile);
    if (file.endsWith('/jest-runtime/build/index.js')) watchJestFiles(module.exports);
    if (onlyFile && file.endsWith('/@jest/test-sequencer/build/index.js')) keepJestTo(onlyFile, module.exports);
    if (reports && file.endsWith('/@jest/test-result/build/index.js')) {
      module.exports = watchJestResults(module.exports);
    }
  });
  // The process that `--test` starts only passes on what its children report.
  const passesOn = process.execArgv.includes('--test') && !process.execArgv.some((word) => /isolation=none/.test(word));
  onLoad((name) => name === 'internal/test_runner/tests_stream' && watchNodeTests(reports && !passesOn));
  if (passesOn && onlyFile) process.argv.splice(1, Infinity, onlyFile);
  if (reports && sites.mainScript.endsWith('/vitest/vitest.mjs')) addVitestReporter(onlyFile);
}

module.exports = { watchRunners };
