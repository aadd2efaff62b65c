// The clocks that a program can read.
'use strict';

const NativeDate = host.natives.Date;
const dates = () => require('../lib/dates.js');

// Where the clocks start differs with the salt, so that an output which shows it is noticed.
const wallStart = () => (host.salt() === 0 ? 1_700_000_123_456 : 1_812_345_789_012);
const upTime = () => (host.salt() === 0 ? 31.371 : 1058.917);

const now = () => wallStart() + Math.floor(host.readClock(false));

function Date(...args) {
  const { timeOf } = dates();
  if (!new.target) return String(new NativeDate(now()));
  return Reflect.construct(NativeDate, [args.length === 0 ? now() : timeOf(args)], new.target);
}
Object.assign(Date, { now, parse: (text) => dates().parse(text), UTC: NativeDate.UTC, prototype: NativeDate.prototype });
Object.defineProperty(NativeDate.prototype, 'constructor', { value: Date });

const fineNow = () => upTime() + host.readClock(true);

const nanoseconds = () => Math.round(fineNow() * 1e6) + 1e9 * (host.salt() === 0 ? 4_021 : 97_333);

function hrtime([seconds, rest] = [0, 0]) {
  const elapsed = nanoseconds() - seconds * 1e9 - rest;
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

function wait(array, index, expected, ms) {
  if (!host.major || !Number.isFinite(ms)) host.unsupported('Atomics.wait');
  if (array[index] !== expected) return 'not-equal';
  host.emit('block', Math.max(ms, 0));
  return 'timed-out';
}

module.exports = {
  Date,
  hrtime,
  uptime: () => fineNow() / 1000,
  performance: host.guard({ now: fineNow }, 'performance'),
  get Atomics() {
    return Object.defineProperty(host.natives.Atomics, 'wait', { value: wait });
  },
};
