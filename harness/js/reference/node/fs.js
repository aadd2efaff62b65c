// Node's `fs` module: the synchronous, callback and promise forms of each call.
'use strict';

const disk = require('./io/disk.js');
const { Stats, byDescriptor, byPath } = require('./io/file-calls.js');

const PROMISIFY = Symbol.for('nodejs.util.promisify.custom');
const constants = host.guard({ F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1 }, 'fs.constants');
let hasStarted = false;

/** Does a call's work at once. Its claims keep the program from seeing that too early. */
function perform(call, form, args) {
  if (host.hasProject) host.unsupported('file calls in a folder that holds other files');
  if (!hasStarted) host.slow(1);
  else if (form === 'sync') host.slow(0.2);
  hasStarted = true;
  const claims = [];
  const job = { form, claims, trips: 1, extra: [], finish() {} };
  job.claim = (path, use) => claims[claims.push(disk.claim(path, use)) - 1];
  try {
    job.result = call(job, ...args);
  } catch (thrown) {
    if (!(thrown instanceof disk.Failure)) throw thrown;
    const isSync = form === 'sync';
    const isRethrown = form === 'promise' && host.says(`a failed fs promise ${job.isOneTrip ? 'of one trip ' : ''}has frames`);
    job.error = thrown.toError({ isSync, hasFrames: isSync || isRethrown });
  }
  return job;
}

function submit(label, job, report) {
  if (host.mayUseIoUring) host.unsupported('a file call that may go through io_uring');
  const release = disk.hold(job.claims);
  job.isRunning = true;
  const complete = () => {
    release();
    job.isRunning = false;
    job.finish();
    report(job);
  };
  host.queue('request', complete, { trips: job.trips, label });
}

const syncForm = (call) => (...args) => {
  const job = perform(call, 'sync', args);
  if (job.error) throw job.error;
  job.finish();
  return job.result;
};

const callbackForm = (name, needed, call) => (...args) => {
  if (args.length <= needed && name in byPath) throw require('../lib/errors.js').invalidCallback(undefined, 'cb');
  const callback = args.pop();
  if (typeof callback !== 'function' || args.length < needed) host.unsupported(`fs.${name} without a callback`);
  submit(name, perform(call, 'callback', args), ({ error, result, extra }) => {
    if (error) callback(error);
    else if (result === undefined) callback(null);
    else callback(null, result, ...extra);
  });
};

// Node's own awaits come before the promise settles. They cannot be seen, since a poll's callback
// finds no microtask queued, unless an uncaught error has left some behind.
const promiseForm = (name, call) => (...args) => {
  const { state } = require('./process.js');
  const [job, uncaughtBefore] = [perform(call, 'promise', args), state.uncaught];
  return new Promise((resolve, reject) => {
    submit(name, job, ({ error, result }) => {
      if (state.uncaught !== uncaughtBefore) host.unsupported('an uncaught error while an fs promise is pending');
      if (error) reject(error);
      else resolve(result);
    });
  });
};

function openHandle(job, ...args) {
  const fd = byDescriptor.open[1](job, ...args);
  const method = (name) => () => promiseForm(name, byDescriptor[name][1])(fd);
  return host.guard({ close: method('close'), stat: method('fstat') }, 'FileHandle');
}

let promises;

function makePromises() {
  host.declineInGap('fs.promises');
  host.slow(require('../lib/wording.js').firstUse.promises);
  const forms = { constants, open: promiseForm('open', openHandle) };
  for (const [name, [, call]] of Object.entries(byPath)) forms[name] = promiseForm(name, call);
  return host.guard(forms, 'require:fs.promises');
}

const fs = {
  ...constants,
  constants,
  Stats,
  exists(path, callback) {
    if (typeof callback !== 'function') host.unsupported('fs.exists without a callback');
    fs.access(path, (error) => callback(!error));
  },
  existsSync: (path) => !perform(byPath.access[1], 'sync', [path]).error,
  get promises() {
    return (promises ??= makePromises());
  },
};
fs.exists[PROMISIFY] = (path) => new Promise((resolve) => fs.exists(path, resolve));

for (const [name, [needed, call]] of Object.entries({ ...byPath, ...byDescriptor })) {
  fs[name] = callbackForm(name, needed, call);
  fs[`${name}Sync`] = syncForm(call);
}

for (const [name, count] of [['read', 'bytesRead'], ['write', 'bytesWritten']]) {
  fs[name][PROMISIFY] = (...args) =>
    new Promise((resolve) => fs[name](...args, (_, bytes, buffer) => resolve({ [count]: bytes, buffer })));
}

const writeToFile = fs.writeSync;
fs.writeSync = (descriptor, ...args) => {
  if (descriptor !== 1 && descriptor !== 2) return writeToFile(descriptor, ...args);
  require('./process.js').process.stdout.write(...args);
  return require('../lib/buffer.js').Buffer.byteLength(args[0]);
};

module.exports = host.guard(fs, 'require:fs');
