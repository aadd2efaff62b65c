// Says which line of the user's code a job, timer or socket comes from. A command's schedule knows
// its points by these, so that it still fits when a runner's caches or its order of files change.
'use strict';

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
let scopeListener = () => {};
let latestScope;
let left = MOST_PER_TEST;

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

/** The test file, or else the main script. Points are counted anew within each. */
function scope() {
  const worker = realm.__vitest_worker__;
  const file = testFile || (worker && worker.filepath) || process.argv[1] || '';
  const name = fromRoot(file);
  if (name !== latestScope) {
    [latestScope, left] = [name, MOST_PER_TEST];
    scopeListener(name);
  }
  return name;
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
  const within = scope();
  if (left-- <= 0) return LEFT_ALONE;
  const stack = frames((frame) => !frame.isNodes && (!isPackage(frame) || isRunners(frame)));
  const entry = stack.findIndex((frame) => !frame.isNodes);
  if (stack.slice(0, entry < 0 ? undefined : entry + 1).some(isRunners)) return LEFT_ALONE;
  if (entry < 0) return '';
  if (stack.some(isRunners) && stack.every((frame) => frame.isNodes || isPackage(frame))) return LEFT_ALONE;

  const where = describe(stack);
  const api = what || apiOf(stack.slice(0, entry));
  const key = `${within} > ${where.at} ${where.via || ''}`.trim().replace(/[\t\n\r]/g, ' ');
  if (!labels.has(key + api)) {
    const mapped = (mapsSources && describe(mappedFrames())) || where;
    labels.set(key + api, stringify({ what: api, ...mapped }));
  }
  return `${key}\t${labels.get(key + api)}`;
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
    scopeListener = listener;
    scope();
  },
  /** @param {string} file The test file that is about to run. */
  enterFile(file) {
    testFile = file;
    scope();
  },
  endTest() {
    left = MOST_PER_TEST;
  },
  fromRoot,
};
