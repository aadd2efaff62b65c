// The stack of the call that is under way, told apart into Node's frames and the program's.
'use strict';

const { dirname } = require('path');

const PRELOADS = dirname(__dirname);
const DEPTH = 24;
const RealError = Error;

/**
 * @typedef {object} Frame
 * @property {string} file A path, or the name of one of Node's modules.
 * @property {number} line
 * @property {string} name The function's.
 * @property {boolean} isNodes
 */

/** @param {Function | undefined} prepare Stands in for `Error.prepareStackTrace`. */
function capture(prepare) {
  const { prepareStackTrace, stackTraceLimit } = RealError;
  const holder = {};
  Reflect.set(RealError, 'prepareStackTrace', prepare);
  Reflect.set(RealError, 'stackTraceLimit', DEPTH);
  try {
    RealError.captureStackTrace(holder);
    return holder.stack;
  } finally {
    Reflect.set(RealError, 'prepareStackTrace', prepareStackTrace);
    Reflect.set(RealError, 'stackTraceLimit', stackTraceLimit);
  }
}

/** @type {Map<string, string | null>} The file of each script's name, or null for one of ours. */
const files = new Map();

/** @returns {Frame | undefined} Nothing for a frame of ours, or one without a file. */
function frame(location, line, name) {
  if (location && !files.has(location)) {
    const file = location.startsWith('file://') ? decodeURIComponent(location.slice(7).split('?')[0]) : location;
    files.set(location, [PRELOADS, __dirname].includes(dirname(file)) ? null : file);
  }
  const file = files.get(location);
  return file ? { file, line, name: name || '', isNodes: file[0] !== '/' && file[0] !== '[' } : undefined;
}

const asTheyAre = (_, sites) => sites;

/**
 * @param {(frame: Frame) => boolean} isLast Says where to stop, since reading a frame is slow.
 * @returns {Frame[]} The innermost first.
 */
function frames(isLast) {
  const sites = capture(asTheyAre);
  const found = [];
  for (let index = 0; Array.isArray(sites) && index < sites.length; index++) {
    const next = frame(sites[index].getFileName(), 0, '');
    if (!next) continue;
    if (next.isNodes) next.name = sites[index].getFunctionName() || '';
    else next.line = sites[index].getLineNumber();
    found.push(next);
    if (isLast(next)) break;
  }
  return found;
}

/** @returns {Frame[]} The same as a test runner would print them, which is through its source maps. */
function mappedFrames() {
  const parse = (text) => /^\s+at (?:async )?(?:(.*?) \()?(.*?):(\d+):\d+\)?$/.exec(text);
  const parsed = String(capture(RealError.prepareStackTrace)).split('\n').map(parse).filter(Boolean);
  return parsed.map(([, name, file, line]) => frame(file, Number(line), name)).filter(Boolean);
}

module.exports = { frames, mappedFrames };
