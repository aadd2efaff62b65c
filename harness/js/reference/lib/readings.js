// Clock readings that have no value yet. The rewritten source does its arithmetic on them here, and
// the loop is asked only for what the program then needs: a comparison, a printed number, a value.
'use strict';

/** The fewest and the most turns that a wait which was cut to a few is counted as. */
const TURNS = [200, 1e9];

class Lazy {
  #compute;
  #value;

  /** @param {(purpose: string) => unknown} compute */
  constructor(compute) {
    this.#compute = compute;
  }

  static is = (value) => typeof value === 'object' && value !== null && #compute in value;

  /** A printed value may stand for many, so it is not kept. */
  static force(value, purpose = 'kept') {
    if (!Lazy.is(value)) return value;
    return purpose === 'kept' || !isShowable(value) ? (value.#value ??= value.#compute(purpose)) : (value.#value ?? value.#compute(purpose));
  }

  static isForced = (value) => value.#value !== undefined;

  /** For a use that the source does not show, such as a call of a page's function through its window. */
  [Symbol.toPrimitive]() {
    return host.unsupported('that use of a clock reading');
  }
}

const force = (value) => Lazy.force(value);
const isA = (Class, value) => Lazy.is(value) && value instanceof Class;
const isPrimitive = (value) => Object(value) !== value && typeof value !== 'symbol';

/** A monotonic function of the milliseconds between two readings. */
class Elapsed extends Lazy {
  /** `operations` are pairs of a name and an operand. `varies` says that it shows where a clock starts. */
  constructor(fields) {
    super((purpose) => (this.isBigInt ? BigInt(Math.round(this.ask(purpose))) : this.ask(purpose)));
    Object.assign(this, fields);
  }

  ask(purpose) {
    if (this.varies) host.variant();
    return host.ask(this.from(), this.to(), this.operations, purpose);
  }

  with(name, operand, fields) {
    return new Elapsed({ ...this, ...fields, operations: [...this.operations, [name, operand]] });
  }

  /** Its factor and its constant, if that is all there is to it. */
  get line() {
    let [factor, constant] = [1, 0];
    for (const [name, operand] of this.operations) {
      if (name === 'add') constant += operand;
      else if (name === 'multiply') [factor, constant] = [factor * operand, constant * operand];
      else if (name === 'divide') [factor, constant] = [factor / operand, constant / operand];
      else return undefined;
    }
    return { factor, constant };
  }

  minus(other) {
    const [mine, theirs] = [this.line, other.line];
    if (this.from !== other.from || !mine || mine.factor !== theirs?.factor) return undefined;
    const [from, to, sign] = other.to() <= this.to() ? [other.to, this.to, 1] : [this.to, other.to, -1];
    const operations = [['multiply', sign * mine.factor], ['add', mine.constant - theirs.constant]];
    const isFine = this.isFine || other.isFine;
    return new Elapsed({ from, to, operations, isFine, varies: isFine, isBigInt: this.isBigInt });
  }
}

class LazyDate extends Lazy {
  constructor(time, make) {
    super(() => make(force(time)));
    this.time = time;
  }
}

/** What `process.hrtime` gives. */
class Pair extends Lazy {
  constructor(nanoseconds) {
    super(() => [Math.floor(Math.round(force(nanoseconds)) / 1e9), Math.round(force(nanoseconds)) % 1e9]);
    this.nanoseconds = nanoseconds;
  }
}

/** One half of a pair, scaled. The two add up to a duration again if their scales fit. */
class Half extends Lazy {
  constructor(pair, index, factor, compute) {
    super(compute);
    Object.assign(this, { pair, index, factor });
  }
}

class Text extends Lazy {}

const OPERATORS = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '===': (a, b) => a === b,
  '!==': (a, b) => a !== b,
  /* eslint-disable eqeqeq */
  '==': (a, b) => a == b,
  '!=': (a, b) => a != b,
  /* eslint-enable eqeqeq */
};
const MIRRORED = { '<': '>', '<=': '>=', '>': '<', '>=': '<=', '+': '+', '*': '*' };
const COMPARISONS = { '<': ['below', 1], '<=': ['at-most', 1], '>': ['at-most', 0], '>=': ['below', 0] };

/** The latest turn of a wait, and the comparisons since. */
let turn = { compared: [] };

/** Ends a turn of a wait. After a whole turn with one comparison, the next one waits the time out. */
function again(kind, site, ...rest) {
  turn = { site, kind, compared: [], previous: turn.site === site && turn.compared.length === 1 && turn.compared[0] };
  return rest[rest.length - 1];
}

const counted = (count) => (typeof count === 'number' ? count + TURNS[host.variant()] : host.unsupported('counting the turns of a wait'));

function compare(elapsed, operator, bound) {
  const [name, holds] = COMPARISONS[operator];
  const { previous, compared, kind } = turn;
  const [from, to] = [elapsed.from(), elapsed.to()];
  const waits = previous && compared.length === 0 && previous.from === from && previous.to < to;
  if (compared.length < 2) compared.push({ from, to });
  return elapsed.with(name, bound).ask(waits ? kind : 'kept') === holds;
}

function withConstant(elapsed, operator, given) {
  const constant = Number(given);
  if (!['number', 'bigint'].includes(typeof given) || !Number.isFinite(constant)) return undefined;
  if (operator in COMPARISONS) return compare(elapsed, operator, constant);
  if ((typeof given === 'bigint') !== Boolean(elapsed.isBigInt)) return undefined;
  if (operator === '+' || operator === '-') return elapsed.with('add', operator === '+' ? constant : -constant);
  if (operator === '*') return elapsed.with('multiply', constant);
  if (operator !== '/') return (compare(elapsed, '>=', constant) && compare(elapsed, '<=', constant)) === (operator[0] === '=');
  if (constant === 0) return undefined;
  return elapsed.isBigInt ? elapsed.with('divide', constant).with('trunc') : elapsed.with('divide', constant);
}

function onDurations(a, operator, b) {
  if (isA(Elapsed, a) && isA(Elapsed, b)) {
    const difference = !'+*/'.includes(operator) && a.isBigInt === b.isBigInt ? a.minus(b) : undefined;
    return operator === '-' ? difference : difference && withConstant(difference, operator, a.isBigInt ? 0n : 0);
  }
  if (isA(Elapsed, a)) return withConstant(a, operator, force(b));
  if (!isA(Elapsed, b) || operator === '/') return undefined;
  if (operator === '-') return withConstant(b.with('multiply', -1), '+', force(a));
  return withConstant(b, MIRRORED[operator] ?? operator, force(a));
}

function onHalves(a, operator, b) {
  if (!isA(Half, a)) return undefined;
  const compute = () => OPERATORS[operator](force(a), force(b));
  if (typeof b === 'number' && '*/'.includes(operator)) return new Half(a.pair, a.index, OPERATORS[operator](a.factor, b), compute);
  if (operator !== '+' || !isA(Half, b) || a.pair !== b.pair || a.index === b.index) return undefined;
  const [seconds, rest] = a.index === 0 ? [a, b] : [b, a];
  const fit = Math.abs(seconds.factor / rest.factor - 1e9) < 1e-3;
  return fit ? operate(a.pair.nanoseconds, '/', 1e9 / seconds.factor) : undefined;
}

const isText = (value) => typeof value === 'string' || isA(Text, value);
const isShowable = (value) => isPrimitive(value) || isA(Elapsed, value) || isA(Text, value);

/** A date that the program has got hold of may have been changed. */
const asNumber = (value) => (isA(LazyDate, value) && !Lazy.isForced(value) ? value.time : value);

function operate(left, operator, right) {
  if (!Lazy.is(left) && !Lazy.is(right)) return OPERATORS[operator](left, right);
  if (operator === '+' && (isText(left) || isText(right)) && isShowable(left) && isShowable(right)) {
    return new Text((purpose) => Lazy.force(left, purpose) + Lazy.force(right, purpose));
  }
  const [a, b] = operator === '+' || '=!'.includes(operator[0]) ? [left, right] : [asNumber(left), asNumber(right)];
  return onHalves(a, operator, b) ?? onDurations(a, operator, b) ?? OPERATORS[operator](force(left), force(right));
}

function plus(value) {
  const number = asNumber(value);
  return isA(Elapsed, number) && !number.isBigInt ? number : +force(number);
}

function template(strings, ...values) {
  const parts = values.map((value) => (isShowable(value) ? value : `${force(value)}`));
  const join = (purpose) => strings.reduce((text, string, at) => `${text}${Lazy.force(parts[at - 1], purpose)}${string}`);
  return parts.some(Lazy.is) ? new Text(join) : join();
}

/** What to take the elements of a value from. */
function indexed(value) {
  if (!isA(Pair, value) || Lazy.isForced(value)) return force(value);
  return [0, 1].map((index) => new Half(value, index, 1, () => force(value)[index]));
}

/** The lazy forms of functions. One gives nothing if it does not apply. */
const forms = new Map([
  [Number, (value) => (isA(Elapsed, asNumber(value)) ? asNumber(value).with('add', 0, { isBigInt: undefined }) : undefined)],
  [String, (value) => (isA(Elapsed, value) ? template(['', ''], value) : undefined)],
]);
for (const name of ['round', 'floor', 'ceil', 'trunc']) {
  forms.set(Math[name], (value) => (isA(Elapsed, value) && !value.isBigInt ? value.with(name) : undefined));
}

function methodOfLazy(object, name, [first, ...rest]) {
  if ((name === 'getTime' || name === 'valueOf') && asNumber(object) !== object) return object.time;
  if (name === 'toString' && first === undefined && isShowable(object)) return template(['', ''], object);
  if (name === 'toFixed' && isA(Elapsed, object) && !object.isBigInt && [undefined, 0, 1, 2, 3, 4].includes(first)) {
    return new Text((purpose) => object.with('fixed', first ?? 0).ask(purpose).toFixed(first));
  }
  const pads = name.startsWith('pad') && isA(Text, object) && [first, ...rest].every(isPrimitive);
  return pads ? new Text((purpose) => Lazy.force(object, purpose)[name](first, ...rest)) : undefined;
}

/** A placeholder could print other digits than those of the value. */
const printed = (args) => {
  const first = Lazy.force(args[0], 'printed');
  const purpose = typeof first === 'string' && first.includes('%') ? 'kept' : 'printed';
  return [first, ...args.slice(1).map((value) => Lazy.force(value, purpose))];
};

/** The function that `object`, or else its method `name`, stands for in a call with lazy arguments. */
function callee(object, name) {
  if (Lazy.is(object)) return (...args) => methodOfLazy(object, name, args) ?? force(object)[name](...args.map(force));
  const [receiver, target] = name === undefined ? [undefined, object] : [object, object[name]];
  if (target === host.consoleLog) return (...args) => target(...printed(args));
  return (...args) => forms.get(target)?.(...args) ?? Reflect.apply(target, receiver, args.map(force));
}

const newDate = (Class) => forms.get(Class)?.() ?? new Class();

module.exports = { Elapsed, LazyDate, Pair, isA, forms, force, printed };
Object.assign(module.exports, { again, callee, counted, indexed, newDate, operate, plus, template });
