// Says which line of the user's code a job, timer or socket comes from. A command's schedule knows
// its points by these, so that it still fits when a runner's caches or its order of files change.
'use strict';

const { existsSync, realpathSync } = require('fs');
const { relative } = require('path');
const { frames, mappedFrames } = require('./frames.js');

/** Code whose own timers and I/O are never delayed. */
const RUNNER =
  /\/node_modules\/(npm|yarn|pnpm|corepack|mocha|jest|jest-[^/]+|@jest|vitest|@vitest|vite|vite-node|tinypool|tsx|c8|nyc)\/|^(node:)?internal\/(test_runner|modules\/esm\/(load|translators|hooks)\b)/;
/** A site without a key. */
const LEFT_ALONE = '\tnull';
/** Reading the stack is slow, so a test that starts more things than this has the rest left alone. */
const MOST_PER_TEST = 5000;

// A test may replace the globals.
const { stringify } = JSON;
const realm = global;
const { process } = realm;
const labels = new Map();
let root = '/';
let mapsSources = false;
let testFile;
/** @type {() => string | undefined} */
let runningTest = () => {};
let scopeListener = () => {};
let latestScope;
let latestTest;
let left = MOST_PER_TEST;
const [, main = ''] = process.argv;
/** A runner is started through a link in `.bin`. */
const mainScript = existsSync(main) ? realpathSync.native(main) : main;
const isRunnersProcess = RUNNER.test(mainScript);

/** @param {(key: string) => any} compute Is called once for each key. */
function remembered(compute) {
  const known = new Map();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key);
}

const fromRoot = remembered((file) => (file.startsWith('/') ? relative(root, file) : file));
const isRunnersFile = remembered((file) => RUNNER.test(file));
const place = ({ file, line }) => `${fromRoot(file)}:${line}`;
const isRunners = ({ file }) => isRunnersFile(file);
// The project itself may lie in a node_modules folder.
const isPackageFile = remembered((file) => (fromRoot(file).startsWith('../') ? file : `/${fromRoot(file)}`).includes('/node_modules/'));
const isPackage = ({ file }) => isPackageFile(file);

/** The full name of one of vitest's tests or suites. A file is a task too, and has a path. */
const nameOf = (task) => (task && !task.filepath ? `${nameOf(task.suite)} ${task.name}`.trim() : '');

/**
 * The test file or else the main script, and the test that is running. Points are counted anew within
 * each test, so that a delay in one does not shift the points of the next.
 * @returns {{within: string, isInFile: boolean}}
 */
function scope() {
  const worker = realm.__vitest_worker__;
  const file = testFile || (worker && worker.filepath);
  const [name, test] = [fromRoot(file || main), (worker ? nameOf(worker.current) : runningTest()) || ''];
  if (name !== latestScope) scopeListener(name);
  if (name !== latestScope || test !== latestTest) [latestScope, latestTest, left] = [name, test, MOST_PER_TEST];
  return { within: test ? `${name} > ${test}` : name, isInFile: Boolean(file) };
}

/** The name of the API that the program called, such as `fs.stat`, given Node's frames above it. */
function apiOf(inside) {
  const names = inside.map(({ file, name }) => {
    const module = /^(?:node:)?(?:internal\/)?_?([a-z]+(?:_process)?)/.exec(file);
    const method = name.replace(/^.*\./, '');
    const isApi = module && method && !/^(per|process|util|events|async)$/.test(module[1]);
    return isApi && `${module[1]}.${method}`;
  });
  return names.filter(Boolean).pop() || (inside.length > 0 ? 'I/O' : 'call');
}

/** Where the user's own code is in the stack, and the package that it went through. */
function describe(stack) {
  const outside = stack.filter((frame) => !frame.isNodes);
  const own = outside.find((frame) => !isPackage(frame));
  const via = outside.find(({ file }) => !file.includes('/graceful-fs/')) || outside[0];
  return own && own !== via ? { at: place(own), via: place(via) } : via && { at: place(via) };
}

/**
 * @param {string} [what] The API, if the caller knows it.
 * @returns {string} A key and a label with a tab between them, or nothing if only Node is on the stack.
 */
function locate(what) {
  const { within, isInFile } = scope();
  if (left-- <= 0) return LEFT_ALONE;
  const stack = frames((frame) => !frame.isNodes && (!isPackage(frame) || isRunners(frame)));
  const entry = stack.findIndex((frame) => !frame.isNodes);
  if (stack.slice(0, entry < 0 ? undefined : entry + 1).some(isRunners)) return LEFT_ALONE;
  if (entry < 0) return '';
  const isForRunner = (isRunnersProcess && !isInFile) || stack.some(isRunners);
  if (isForRunner && stack.every((frame) => frame.isNodes || isPackage(frame))) return LEFT_ALONE;

  const where = describe(stack);
  const api = what || apiOf(stack.slice(0, entry));
  const key = `${within} > ${where.at} ${where.via || ''}`.trim().replace(/[\t\n\r]/g, ' ');
  const call = `${api} ${where.at} ${where.via}`;
  if (!labels.has(call)) {
    const mapped = (mapsSources && describe(mappedFrames())) || where;
    labels.set(call, stringify({ what: api, ...mapped }));
  }
  return `${key}\t${labels.get(call)}`;
}

module.exports = {
  locate,
  /**
   * @param {string} folder Paths are given from here.
   * @param {boolean} namesSites Whether labels go through source maps, which is slow.
   */
  configure(folder, namesSites) {
    [root, mapsSources] = [folder, namesSites];
  },
  /** @param {(scope: string) => void} listener Hears of the present scope and each later one. */
  onScope(listener) {
    [scopeListener, latestScope] = [listener, undefined];
    scope();
  },
  /**
   * @param {string | undefined} file The test file that is about to run.
   * @param {() => string | undefined} test Gives the full name of the test that is running in it.
   */
  enter(file, test) {
    [testFile, runningTest] = [file || testFile, test];
    scope();
  },
  fromRoot,
  mainScript,
};
