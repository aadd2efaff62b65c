// The clocks that a program can read.
'use strict';

const NativeDate = host.natives.Date;
const dates = () => require('../lib/dates.js');
const { Elapsed, LazyDate, Pair, isA, force, forms, operate } = require('../lib/readings.js');

// Where the clocks start differs between the two variants, so that an output which shows it is noticed. The
// two dates are the first and the last millisecond of a year.
const WALL_START = [1_704_067_200_000, 1_830_297_599_999][host.variantUnnoted];
const UP_TIME = [31.371, 1058.917][host.variantUnnoted];
const BOOT_SECONDS = [4_021, 97_333][host.variantUnnoted];
// So do the fractions of a fine clock. A page's is coarse enough to show the same time twice.
const FRACTION = [host.isNode ? 0.04 : 0, 0.48][host.variantUnnoted];

let first;

/** What a clock shows, if it showed `start` at the program's first reading. */
function read(start, isFine) {
  const inWait = host.readInWait(isFine);
  if (inWait !== undefined) return start + inWait;
  const to = host.takeReading();
  first ??= to;
  const fraction = isFine ? FRACTION - FRACTION / (to() + 1) : 0;
  return new Elapsed({ from: first, to, operations: [['add', start + fraction]], isFine, varies: true });
}

/** The function that gives the value of what `form` gives, and has that as its lazy form. */
function clock(name, form) {
  const { [name]: forced } = { [name]: (...args) => force(form(...args)) };
  forms.set(forced, form);
  return forced;
}

const wallTime = () => read(WALL_START, false);
const dateAt = (time) => new Date(time);

function Date(...args) {
  const { timeOf } = dates();
  if (!new.target) return String(new NativeDate(force(wallTime())));
  return Reflect.construct(NativeDate, [args.length === 0 ? force(wallTime()) : timeOf(args)], new.target);
}
forms.set(Date, () => new LazyDate(wallTime(), dateAt));
Object.assign(Date, { prototype: NativeDate.prototype });
for (const [name, value] of Object.entries({ now: clock('now', wallTime), parse: (text) => dates().parse(text), UTC: NativeDate.UTC })) {
  Object.defineProperty(Date, name, { value, writable: true, configurable: true });
}
Object.defineProperty(NativeDate.prototype, 'constructor', { value: Date });

const fineTime = () => read(UP_TIME, true);

function nanoseconds(isBigInt) {
  const time = operate(operate(fineTime(), '*', 1e6), '+', BOOT_SECONDS * 1e9);
  if (isA(Elapsed, time)) return time.with('add', 0, { isBigInt });
  return (isBigInt ? BigInt : Number)(Math.round(time));
}

const hrtime = clock('hrtime', (start = [0, 0]) => {
  const since = isA(Pair, start) ? start.nanoseconds : force(start)[0] * 1e9 + force(start)[1];
  return new Pair(operate(nanoseconds(), '-', since));
});
hrtime.bigint = clock('bigint', () => nanoseconds(true));

function wait(array, index, expected, ms) {
  if (!host.isNode || !Number.isFinite(ms)) host.unsupported('Atomics.wait');
  if (array[index] !== expected) return 'not-equal';
  host.emit('block', { ms: Math.max(ms, 0) });
  return 'timed-out';
}

module.exports = {
  Date,
  fineTime,
  hrtime,
  uptime: clock('uptime', () => operate(fineTime(), '/', 1000)),
  performance: host.guard({ now: clock('now', fineTime) }, 'performance'),
  get Atomics() {
    return Object.defineProperty(host.natives.Atomics, 'wait', { value: wait });
  },
};
