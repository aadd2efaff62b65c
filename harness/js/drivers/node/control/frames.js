// The stack of the call that is under way, told apart into Node's frames and the program's.
'use strict';

const { dirname } = require('path');

const PRELOADS = dirname(__dirname);
const DEPTH = 40;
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
  const holder = new RealError();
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

/** @returns {Frame | undefined} Nothing for a frame of ours, or one without a file. */
function frame(location, line, name) {
  if (!location) return undefined;
  const file = location.startsWith('file://') ? decodeURIComponent(location.slice(7).split('?')[0]) : location;
  const isOurs = [PRELOADS, __dirname].includes(dirname(file));
  return isOurs ? undefined : { file, line, name: name || '', isNodes: !/^[/[]/.test(file) };
}

/** @returns {Frame[]} The innermost first. */
function frames() {
  const sites = capture((_, sites) => sites);
  if (!Array.isArray(sites)) return [];
  return sites.map((site) => frame(site.getFileName(), site.getLineNumber(), site.getFunctionName())).filter(Boolean);
}

/** @returns {Frame[]} The same as a test runner would print them, which is through its source maps. */
function mappedFrames() {
  const parse = (text) => /^\s+at (?:async )?(?:(.*?) \()?(.*?):(\d+):\d+\)?$/.exec(text);
  const parsed = String(capture(RealError.prepareStackTrace)).split('\n').map(parse).filter(Boolean);
  return parsed.map(([, name, file, line]) => frame(file, Number(line), name)).filter(Boolean);
}

module.exports = { frames, mappedFrames };
