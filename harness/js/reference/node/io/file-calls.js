// What each `fs` call does, whichever of its three forms is used.
//
// A call gets its `job` and the program's arguments. It claims the paths that it uses, says how many
// trips to the thread pool it takes if that is more than one, and returns its result or throws a `Failure`.
'use strict';

const { FOLDER, Failure, entries, find, lookUp, namesIn, parentOf } = require('./disk.js');

const buffers = () => require('../../lib/buffer.js').Buffer;
const takesOneTrip = host.follows('readfile-trips', 'One');
const descriptors = new Map();
let opened = 0;

/** Checks that only the `known` options are given. A string stands for the encoding. */
function optionsOf(given, ...known) {
  const options = typeof given === 'string' ? { encoding: given } : (given ?? {});
  const other = typeof options === 'object' ? Object.keys(options).find((key) => !known.includes(key)) : 'mode';
  if (other) host.unsupported(`the fs option ${other}`);
  if (options.encoding && !/^utf-?8$/i.test(options.encoding)) host.unsupported(`the encoding ${options.encoding}`);
  return options;
}

const partsOf = (file) => file.parts ?? host.unsupported('reading a file that two calls wrote at once');

function bytesOf(file) {
  const pieces = partsOf(file).map((part) => buffers().from(part));
  return pieces.length === 1 ? pieces[0] : buffers().concat(pieces);
}

function textOf(file) {
  const parts = partsOf(file);
  return parts.every((part) => typeof part === 'string') ? parts.join('') : bytesOf(file).toString();
}

function copyOf(data) {
  if (typeof data !== 'string' && !(data instanceof Uint8Array)) host.unsupported('writing what is neither text nor bytes');
  if (data.length > 16384) host.unsupported('a large file');
  return typeof data === 'string' ? data : buffers().from(data);
}

class Stats {
  #entry;

  constructor(entry) {
    this.#entry = { ...entry };
  }

  get size() {
    return this.isFile() ? bytesOf(this.#entry).length : host.unsupported('the size of a directory');
  }

  isFile() {
    return !this.#entry.isFolder;
  }

  isDirectory() {
    return !this.isFile();
  }

  isSymbolicLink() {
    return false;
  }
}
host.guard(Stats.prototype, 'Stats');

function readTrips(job, entry) {
  if (takesOneTrip) return job.isOneTrip ? 1 : 3;
  const readsPastEnd = job.form === 'promise' && host.follows('readfile-trips', 'FourOrFive');
  return readsPastEnd && entry !== FOLDER && partsOf(entry).some((part) => part.length > 0) ? 5 : 4;
}

function readFile(job, path, options) {
  const { encoding } = optionsOf(options, 'encoding');
  job.isOneTrip = takesOneTrip;
  const entry = find(job.claim(path, 'read').place, 'open', path);
  if (entry === FOLDER && host.follows('readfile-folder-trips', 'Three')) job.isOneTrip = false;
  job.trips = readTrips(job, entry);
  if (entry === FOLDER) throw new Failure('EISDIR', 'read', ...(job.isOneTrip && job.form !== 'sync' ? [path] : []));
  return encoding ? textOf(entry) : bytesOf(entry);
}

/** Opens the file at a claim for writing, with the flag `w` or `a`. */
function openToWrite({ place, isContested }, path, flag) {
  const file = lookUp(place, 'open', path) ?? { parts: [] };
  if (file === FOLDER) throw new Failure('EISDIR', 'open', path);
  if (flag === 'w') file.parts = [];
  if (isContested) file.parts = null;
  entries.set(place, file);
  return file;
}

function append(file, part) {
  file.parts &&= [...file.parts, part];
}

const writer = (usualFlag) => (job, path, data, options) => {
  const { flag = usualFlag } = optionsOf(options, 'encoding', 'flag');
  if (flag !== 'w' && flag !== 'a') host.unsupported(`the file flag ${flag}`);
  const part = copyOf(data);
  job.isOneTrip = host.follows('writefile-trips', 'One');
  append(openToWrite(job.claim(path, 'write'), path, flag), part);
  if (!job.isOneTrip) job.trips = job.form === 'promise' && part.length === 0 ? 2 : 3;
};

const statter = (syscall) => (job, path, options) => {
  optionsOf(options);
  return new Stats(find(job.claim(path, 'read').place, syscall, path));
};

function access(job, path, mode = 0) {
  if (![0, 2, 4, 6].includes(mode)) host.unsupported('that mode of fs.access');
  find(job.claim(path, 'read').place, 'access', path);
}

function readdir(job, path, options) {
  optionsOf(options, 'encoding');
  const { place } = job.claim(path, 'read');
  if (find(place, 'scandir', path) !== FOLDER) throw new Failure('ENOTDIR', 'scandir', path);
  return namesIn(place).sort();
}

function mkdir(job, path, options) {
  const { recursive } = optionsOf(options, 'recursive');
  const { place } = job.claim(path, 'change');
  const isDeep = entries.get(parentOf(place)) !== FOLDER;
  if (recursive && (job.form !== 'sync' || isDeep)) host.unsupported('a recursive mkdir');
  const entry = lookUp(place, 'mkdir', path);
  if (recursive && entry === FOLDER) return undefined;
  if (entry) throw new Failure('EEXIST', 'mkdir', path);
  entries.set(place, FOLDER);
  // Versions differ in whether they return the new folder, and in how they spell it.
  return recursive ? host.unknown('the result of a recursive mkdir') : undefined;
}

function rmdir(job, path, options) {
  optionsOf(options);
  const { place } = job.claim(path, 'change');
  if (find(place, 'rmdir', path) !== FOLDER) throw new Failure('ENOTDIR', 'rmdir', path);
  if (namesIn(place).length > 0) throw new Failure('ENOTEMPTY', 'rmdir', path);
  entries.delete(place);
}

function unlink(job, path) {
  const { place } = job.claim(path, 'change');
  if (find(place, 'unlink', path) === FOLDER) throw new Failure('EISDIR', 'unlink', path);
  entries.delete(place);
}

const transfer = (syscall, keepsSource) => (job, from, to, mode) => {
  const source = job.claim(from, keepsSource ? 'read' : 'change').place;
  const target = job.claim(to, 'change').place;
  const file = find(source, syscall, from, to);
  if (mode || source === target || file === FOLDER || lookUp(target, syscall, from, to) === FOLDER) {
    host.unsupported(`that use of ${syscall}`);
  }
  entries.set(target, keepsSource ? { parts: file.parts } : file);
  if (!keepsSource) entries.delete(source);
};

function open(job, path, flag = 'r', mode = undefined) {
  if (!['r', 'w', 'a'].includes(flag) || mode !== undefined) host.unsupported('those flags of fs.open');
  const claim = job.claim(path, flag === 'r' ? 'read' : 'change');
  const file = flag === 'r' ? find(claim.place, 'open', path) : openToWrite(claim, path, flag);
  // Real numbers depend on what Node has opened before.
  const descriptor = 20 + 100 * host.variant() + opened++;
  descriptors.set(descriptor, { path, place: claim.place, file, flag, position: 0 });
  return descriptor;
}

/** Each use of a descriptor moves or ends it, so no two may overlap. */
function use(job, descriptor) {
  const state = descriptors.get(descriptor) ?? host.unsupported('a file descriptor that is not open');
  if (state.job?.isRunning) host.unsupported(`file calls that race on ${state.path}`);
  if (entries.get(state.place) !== state.file) host.unsupported('a descriptor of a file that has moved');
  state.job = job;
  job.claim(state.path, state.flag === 'r' ? 'read' : 'change');
  return state;
}

function close(job, descriptor) {
  use(job, descriptor);
  descriptors.delete(descriptor);
}

function read(job, descriptor, buffer, offset, length, position = null) {
  const state = use(job, descriptor);
  const isPlain = buffer instanceof Uint8Array && offset >= 0 && length > 0 && offset + length <= buffer.length;
  if (!isPlain || !(position >= 0) || state.flag !== 'r' || state.file === FOLDER) host.unsupported('that use of fs.read');
  const start = position ?? state.position;
  const bytes = bytesOf(state.file).subarray(start, start + length);
  if (position === null) state.position += bytes.length;
  job.finish = () => buffer.set(bytes, offset);
  job.extra = [buffer];
  return bytes.length;
}

function write(job, descriptor, data, ...rest) {
  const state = use(job, descriptor);
  const isAtEnd = state.flag === 'a' || (state.flag === 'w' && state.position === bytesOf(state.file).length);
  if (rest.length > 0 || !isAtEnd) host.unsupported('that use of fs.write');
  append(state.file, copyOf(data));
  const { length } = buffers().from(data);
  state.position += length;
  job.extra = [data];
  return length;
}

exports.Stats = Stats;

// Each call, after the number of arguments that it needs.
exports.byPath = {
  access: [1, access],
  appendFile: [2, writer('a')],
  copyFile: [2, transfer('copyfile', true)],
  lstat: [1, statter('lstat')],
  mkdir: [1, mkdir],
  readdir: [1, readdir],
  readFile: [1, readFile],
  rename: [2, transfer('rename', false)],
  rmdir: [1, rmdir],
  stat: [1, statter('stat')],
  unlink: [1, unlink],
  writeFile: [2, writer('w')],
};

exports.byDescriptor = {
  close: [1, close],
  fstat: [1, (job, descriptor) => new Stats(use(job, descriptor).file)],
  open: [1, open],
  read: [5, read],
  write: [2, write],
};
