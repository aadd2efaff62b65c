// The virtual file system: the program's folder, and the calls that are at work in it.
'use strict';

const HOME = '/case';
const FAILURES = {
  EEXIST: [-17, 'file already exists'],
  EISDIR: [-21, 'illegal operation on a directory'],
  ENOENT: [-2, 'no such file or directory'],
  ENOTDIR: [-20, 'not a directory'],
  ENOTEMPTY: [-39, 'directory not empty'],
};
// The top-level names that examples give to what is not there.
const PLACEHOLDER =
  /^\/(path|some|no|not|does|(no[-_]?such|non?t?[-_]?exist|not[-_]|does[-_]?not|missing)[^/]*|[^/]+\.(txt|md|json))(\/|$)/i;

const FOLDER = { isFolder: true };
// A file's content is a list of strings and Buffers, or null once writers have raced.
const entries = new Map([[HOME, FOLDER]]);
entries.set(`${HOME}/${host.fileName}`, {
  get parts() {
    return [host.source];
  },
  isProgram: true,
});
const claims = new Set();

const parentOf = (place) => place.slice(0, place.lastIndexOf('/'));
const isWithin = (place, folder) => `${place}/`.startsWith(`${folder}/`);

/** A failed system call. `paths` are as the program gave them. */
class Failure {
  constructor(code, syscall, ...paths) {
    Object.assign(this, { code, syscall, paths });
  }

  /** Errors made for a callback have no stack frames, and older `Sync` calls order the keys differently. */
  toError({ hasFrames, isSync }) {
    const { code, syscall, paths } = this;
    const [errno, text] = FAILURES[code];
    const error = new Error(`${code}: ${text}, ${syscall}${paths.map((path) => ` '${path}'`).join(' ->')}`);
    Object.assign(error, isSync && !host.says('a failed Sync call has its code first') ? { errno, syscall, code } : { errno, code, syscall });
    if (paths.length > 0) error.path = paths[0];
    if (paths.length > 1) error.dest = paths[1];
    return hasFrames ? error : require('../../lib/errors.js').hide(error, 'stack', `Error: ${error.message}`);
  }
}

function placeOf(path) {
  if (typeof path !== 'string' || !/^[^\0]{1,200}$/.test(path)) host.unsupported('a file path that is no plain string');
  const steps = (path.startsWith('/') ? path : `${HOME}/${path}`).split('/').slice(1);
  if (steps.includes('..')) host.unsupported('a file path with ..');
  const place = `/${steps.filter((step) => step !== '' && step !== '.').join('/')}`;
  if (!isWithin(place, HOME) && !PLACEHOLDER.test(place)) host.unsupported(`the file ${path}`);
  if (/(^|\/)\.?$/.test(path) && entries.get(place) !== FOLDER) host.unsupported('a file path that ends in a slash');
  return place;
}

/**
 * Says that a call will `read` what is at `path`, `write` its content or `change` it in another way.
 * A pool thread does so at an unknown moment, so no other call may depend on it meanwhile.
 */
function claim(path, use) {
  const place = placeOf(path);
  const mine = { place, use, isContested: false };
  if (use !== 'read' && (!place.startsWith(`${HOME}/`) || entries.get(place)?.isProgram)) {
    host.unsupported(`changing ${path}`);
  }
  for (const other of claims) {
    const overlaps = isWithin(place, other.place) || isWithin(other.place, place);
    if (!overlaps || (use === 'read' && other.use === 'read')) continue;
    mine.isContested = use === 'write' && other.use === 'write' && place === other.place;
    if (!mine.isContested) host.unsupported(`file calls that race on ${path}`);
  }
  return mine;
}

/** Keeps claims until the returned function is called. */
function hold(held) {
  held.forEach((one) => claims.add(one));
  return () => held.forEach((one) => claims.delete(one));
}

/** The entry at `place`, or undefined if only its folder exists. */
function lookUp(place, ...call) {
  if (entries.has(place)) return entries.get(place);
  let above = parentOf(place);
  if (entries.get(above) === FOLDER) return undefined;
  while (above !== '' && !entries.has(above)) above = parentOf(above);
  throw new Failure(above === '' || entries.get(above) === FOLDER ? 'ENOENT' : 'ENOTDIR', ...call);
}

function find(place, ...call) {
  const entry = lookUp(place, ...call);
  if (!entry) throw new Failure('ENOENT', ...call);
  return entry;
}

const namesIn = (folder) =>
  [...entries.keys()].filter((place) => parentOf(place) === folder).map((place) => place.slice(folder.length + 1));

module.exports = { FOLDER, Failure, claim, entries, find, hold, lookUp, namesIn, parentOf };
