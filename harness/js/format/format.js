// Formats console arguments as one Node major version does, without stack frames.
//
// It runs in the reference and in real browsers, so it requires nothing.
'use strict';

const { getOwnPropertyDescriptor, getOwnPropertySymbols, getPrototypeOf } = Object;
const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
const ESCAPES = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', '\\': '\\\\' };
const BUILT_IN = /^(?:Object|Array|Function|Date|RegExp|Number|String|Boolean|Symbol|BigInt|\w*Error)$/;
const MAX_ITEMS = 100;
// Stands for an error's frames until the layout is done, since their length breaks lines.
const FRAMES = `\n    at ${'\0'.repeat(80)}`;
const ANY_FRAMES = /\n +at \0{80}/g;

const hasOwn = (object, key) => Object.prototype.hasOwnProperty.call(object, key);
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);
const isIndex = (key) => typeof key === 'string' && /^(?:0|[1-9]\d*)$/.test(key);
const isObject = (value) => Object(value) === value;
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const numeral = (number) => (Object.is(number, -0) ? '-0' : `${number}`);

/** Before Node 14 any `constructor` names an object, and so a class names its own prototype. */
function constructorName(value, major) {
  for (let owner = value; owner !== null; owner = getPrototypeOf(owner)) {
    // In the reference, that of functions may be a getter.
    const { value: made } = owner === Function.prototype ? { value: Function } : getOwnPropertyDescriptor(owner, 'constructor') || {};
    if (typeof made === 'function' && made.name !== '' && (major < 14 || value instanceof made)) return made.name;
  }
  return null;
}

/** Whether `method`, which works only on one kind of built-in object, accepts `value`. */
function accepts(method, value) {
  try {
    method.call(value);
    return true;
  } catch {
    return false;
  }
}

function describeThrown(value) {
  if (!isObject(value)) return String(value);
  if (!(value instanceof Error)) return '[object]';
  const [message] = String(value.message).split('\n');
  const name = String(value.name).replace(/ \[\w+\]$/, '');
  return message === '' ? name : `${name}: ${message}`;
}

/** Arranges more than six short array items in aligned columns. */
function inColumns(items, extra, indent, alignRight) {
  const widths = items.map((item) => item.length + 2);
  const total = widths.reduce((sum, width) => sum + width, 0);
  const widest = Math.max(...widths);
  if (widest * 3 + indent >= 80 || (total / widest <= 5 && widest > 8)) return null;
  const cell = Math.max(widest - 3 - Math.sqrt(widest - total / (items.length + extra.length)), 1);
  const square = Math.round(Math.sqrt(2.5 * cell * items.length) / cell);
  const columns = Math.min(square, Math.floor((80 - indent) / widest), 12);
  if (columns <= 1) return null;
  const columnWidth = (column) => Math.max(...widths.filter((_, at) => at % columns === column));
  const rows = [];
  for (let start = 0; start < items.length; start += columns) {
    const cells = items.slice(start, start + columns).map((item, column, row) => {
      const isLast = column === row.length - 1;
      if (alignRight) return item.padStart(columnWidth(column) - 2) + (isLast ? '' : ', ');
      return isLast ? item : `${item}, `.padEnd(columnWidth(column));
    });
    rows.push(cells.join(''));
  }
  return rows.concat(extra);
}

/**
 * `unsupported(what)` is called where the text might differ from Node's. `promiseState(promise)`
 * gives `['pending']`, `['fulfilled', value]` or `['rejected', reason]`; a page cannot tell. `isOpaque(object)` says
 * that the real runtime's object has properties which this one lacks.
 */
function createFormatter({ major, unsupported = () => {}, promiseState, isOpaque = () => false, ...reference }) {
  const { isProxy = () => false, listsErrors = major >= 16, declineInGap = () => {} } = reference;
  // Before Node 12, closing brackets hug the last item and lines break sooner.
  const hugs = major < 12;
  const inexact = (what) => unsupported(`printing ${what}`);

  function escape(text, quote) {
    const special = major < 14 ? /[^ -\uffff]|[\\']/g : /[^ -~\xa0-\uffff]|[\\']/g;
    return text.replace(special, (char) => {
      if (char === "'") return quote === "'" ? "\\'" : char;
      const hex = char.charCodeAt(0).toString(16);
      return ESCAPES[char] || (major < 14 ? `\\u${hex.padStart(4, '0')}` : `\\x${hex.toUpperCase().padStart(2, '0')}`);
    });
  }

  function quoted(text) {
    const isFree = (mark) => !text.includes(mark) && !(mark === '`' && text.includes('${'));
    const quote = (major > 10 && ["'", '"', '`'].find(isFree)) || "'";
    return quote + escape(text, quote) + quote;
  }

  function primitive(value, indent) {
    if (typeof value === 'number') return numeral(value);
    if (typeof value === 'bigint') return `${value}n`;
    if (typeof value !== 'string') return String(value);
    if (value.length > 10000) inexact('a very long string');
    if (hugs || value.length <= Math.max(16, 76 - indent)) return quoted(value);
    return value.split(/(?<=\n)/).map(quoted).join(` +\n${' '.repeat(indent + 2)}`);
  }

  function keyText(object, key) {
    if (typeof key === 'symbol') return major < 24 ? `[${escape(String(key))}]` : escape(String(key));
    if (!isEnumerable(object, key)) return `[${key}]`;
    if (key === '__proto__') inexact('a key named __proto__');
    return /^[a-zA-Z_]\w*$/.test(key) ? key : quoted(key);
  }

  function functionLabel(value, name) {
    const isClass = /^class\b[^(]*\{|^class\s[^]*\}$/.test(Function.prototype.toString.call(value));
    if (isClass) declineInGap('printing a class');
    if (isClass && !hugs) {
      const parent = getPrototypeOf(value).name;
      return `[class ${value.name || '(anonymous)'}${parent ? ` extends ${parent}` : ''}]`;
    }
    if (value.name) return `[${name}: ${value.name}]`;
    return major < 14 ? `[${name}]` : `[${name} (anonymous)]`;
  }

  /** The text that V8 puts above an error's frames, and whether it has frames. */
  function errorHeader(error) {
    const { stack } = error;
    if (typeof stack === 'string' && !/^(?: {4}at |$)/.test(stack)) {
      const [header, frames] = stack.split('\n    at ');
      // A page's stack keeps the message that the error was made with, and Node's does not.
      const isStale = !promiseState && frames !== undefined;
      if (!isStale && !/@.*:\d+:\d+$/m.test(header)) return [header, frames !== undefined];
    }
    return [Error.prototype.toString.call(error), true];
  }

  function errorShape(error, className, keys, indent) {
    const [header, hasFrames] = errorHeader(error);
    const name = String(error.name);
    let text = header;
    if (!hugs) {
      const isRepeated = (key) => ['name', 'message', 'stack'].includes(key) && (key === 'stack' || header.includes(error[key]));
      keys = keys.filter((key) => !isRepeated(key));
    }
    if (major > 10 && name.endsWith('Error') && header.split(/[:\n]/)[0] === name) {
      text = (className.includes(name) ? className : `${className} [${name}]`) + header.slice(name.length);
    }
    if (major >= 16 && 'cause' in error && !keys.includes('cause')) keys.push('cause');
    if (listsErrors && Array.isArray(error.errors) && !keys.includes('errors')) keys.push('errors');
    if (hasFrames) text += FRAMES;
    else if (major > 10 || indent === 0) text = `[${text}]`;
    return { label: text.replace(/\n/g, `\n${' '.repeat(indent)}`), keys };
  }

  function arrayItems(array, place) {
    const items = [];
    let next = 0;
    const skipTo = (end) => {
      if (end > next && items.length < MAX_ITEMS) items.push(`<${counted(end - next, 'empty item')}>`);
      next = end;
    };
    for (const key of Object.keys(array).filter(isIndex)) {
      if (items.length >= MAX_ITEMS) break;
      skipTo(Number(key));
      if (items.length >= MAX_ITEMS) break;
      items.push(property(array, key, place, 2));
      next += 1;
    }
    if (items.length < MAX_ITEMS) skipTo(array.length);
    if (next < array.length) items.push(`... ${counted(array.length - next, 'more item')}`);
    return items;
  }

  function promiseItems(promise, place) {
    // A page's script cannot look into a promise.
    if (!promiseState) return ['<state unknown>'];
    const [state, result] = promiseState(promise);
    if (state === 'pending') return ['<pending>'];
    return [(state === 'rejected' ? '<rejected> ' : '') + inner(result, place, 2)];
  }

  /** How to print an object: a `label` or a `prefix`, then `items` and `keys` in brackets. */
  function shapeOf(value, name, place) {
    const symbols = getOwnPropertySymbols(value).filter((key) => isEnumerable(value, key));
    const keys = [...Object.keys(value), ...symbols];
    const tag = value[Symbol.toStringTag];
    const titled = (size) => {
      const count = size === undefined || major < (typeof value.length === 'number' ? 12 : 14) ? '' : `(${size})`;
      const title = name === null ? '[Object: null prototype]' : name + count;
      return typeof tag === 'string' && tag !== '' && tag !== name ? `${title} [${tag}] ` : `${title} `;
    };
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (name === null) declineInGap('printing an object without a prototype');
    if (name === null && (getPrototypeOf(value) !== null || kind !== 'Object')) inexact('an object without a class');
    if (Array.isArray(value) || (ArrayBuffer.isView(value) && kind !== 'DataView')) {
      if (name !== 'Array') declineInGap('printing a list that is no plain array');
      if (kind.startsWith('Big')) declineInGap('printing a typed array of BigInts');
      const prefix = name === 'Array' ? '' : titled(value.length);
      return { prefix, isList: true, keys: keys.filter((key) => !isIndex(key)), items: () => arrayItems(value, place) };
    }
    if (value instanceof Set || value instanceof Map) {
      if (value.size > MAX_ITEMS) inexact('a large collection');
      const part = (item) => inner(item, place, 2);
      const entry = value instanceof Set ? part : (pair) => pair.map(part).join(' => ');
      return { prefix: titled(value.size), keys, items: () => Array.from(value, (item) => entry(item)) };
    }
    if (typeof value === 'function') return { label: functionLabel(value, name), keys };
    if (value instanceof Error) return errorShape(value, name, keys, place.indent);
    if (kind === 'RegExp') return { label: RegExp.prototype.toString.call(value), keys };
    if (kind === 'Date') return { label: Number.isNaN(value.getTime()) ? 'Invalid Date' : value.toISOString(), keys };
    if (value instanceof Promise) return { prefix: titled(), keys, items: () => promiseItems(value, place) };
    if (value instanceof WeakMap || value instanceof WeakSet) {
      return { prefix: titled(), keys, items: () => [major < 11 ? '[items unknown]' : '<items unknown>'] };
    }
    if (/^(?:Number|String|Boolean|Symbol|BigInt)$/.test(kind) && accepts(value.valueOf, value)) {
      return { label: `[${kind}: ${primitive(value.valueOf(), -Infinity)}]`, keys: keys.filter((key) => !isIndex(key)) };
    }
    if (kind === 'Arguments') return { prefix: '[Arguments] ', keys };
    if (/ArrayBuffer|DataView|Iterator|WeakRef|Module|Generator/.test(kind) && kind !== 'Generator' && kind !== 'AsyncGenerator') {
      inexact(`a ${kind}`);
    }
    return { prefix: titled() === 'Object ' ? '' : titled(), keys };
  }

  function inner(value, place, step) {
    return render(value, { ...place, indent: place.indent + step, level: place.level + 1 });
  }

  function property(object, key, place, step) {
    const { value, get, set } = getOwnPropertyDescriptor(object, key) || { value: object[key] };
    if (get || set) return `[${[get && 'Getter', set && 'Setter'].filter(Boolean).join('/')}]`;
    return inner(value, place, step);
  }

  function keyed(object, key, place, isList) {
    const step = hugs && !isList ? 3 : 2;
    const text = property(object, key, place, step);
    const gap = step === 3 && text.length > 60 ? `\n${' '.repeat(place.indent + 3)}` : ' ';
    return `${keyText(object, key)}:${gap}${text}`;
  }

  function huggingLayout(items, label, open, close, indent) {
    const length = items.reduce((sum, item) => sum + item.length + 1, 0);
    const start = label ? `${open} ${label}` : open;
    if (items.length * 2 <= 60 && length <= 60) return `${start} ${items.join(', ')} ${close}`;
    const newLine = `\n${' '.repeat(indent + 2)}`;
    return `${start}${start.length === 1 ? ' ' : newLine}${items.join(`,${newLine}`)} ${close}`;
  }

  function layout(items, label, open, close, place, mayJoin) {
    const start = label ? `${label} ${open}` : open;
    const joined = items.join(', ');
    const length = joined.length + 12 + place.indent + open.length + label.length;
    const isOneLine = !(major < 16 ? label : label + joined).includes('\n');
    if (mayJoin && length <= 80 && isOneLine) return `${start} ${joined} ${close}`;
    const newLine = `\n${' '.repeat(place.indent)}`;
    return `${start}${newLine}  ${items.join(`,${newLine}  `)}${newLine}${close}`;
  }

  function gridOf(list, items, place) {
    if (/[^\0-\u02ff]/.test(items.join(''))) inexact('a long array of wide characters');
    const alignRight = items.every((_, at) => ['number', 'bigint'].includes(typeof list[at]));
    const cells = items.length > MAX_ITEMS ? items.slice(0, -1) : items;
    return inColumns(cells, items.slice(cells.length), place.indent, alignRight);
  }

  function circular(value, { cycles }) {
    if (major < 14) return '[Circular]';
    if (!cycles.includes(value)) cycles.push(value);
    return `[Circular *${cycles.indexOf(value) + 1}]`;
  }

  function render(value, outer) {
    if (!isObject(value)) return primitive(value, outer.indent);
    const { run, level } = outer;
    // Node prints a proxy's target without calling a trap, and JavaScript cannot.
    if (isProxy(value)) inexact('a proxy');
    if (typeof value[CUSTOM] === 'function' && constructorName(value, major) !== null && !hasOwn(value, 'constructor')) {
      if (value[CUSTOM].length > 1) inexact('an object with its own inspect function');
      const custom = value[CUSTOM](run.depth - level);
      if (isObject(custom) && custom !== value) return render(custom, outer);
      if (custom !== value) return String(custom).replace(/\n/g, `\n${' '.repeat(hugs ? 0 : outer.indent)}`);
    }
    if (isOpaque(value) || (major < 11 && typeof value.inspect === 'function')) {
      inexact(`the runtime's ${constructorName(value, major)} object`);
    }
    if (outer.parents.includes(value)) return circular(value, run);

    const place = { ...outer, parents: [...outer.parents, value] };
    const name = constructorName(value, major);
    const { label = '', prefix = '', isList, keys, items: ownItems } = shapeOf(value, name, place);
    const [open, close] = isList ? [`${prefix}[`, ']'] : [`${prefix}{`, '}'];
    const isEmpty = !ownItems || (isList ? value.length : value.size) === 0;
    if (isEmpty && keys.length === 0) return label || open + close;
    if (level > run.depth) {
      if (name === null || value instanceof RegExp) inexact('a deeply nested object');
      const tag = value[Symbol.toStringTag];
      return typeof tag === 'string' && tag !== '' && tag !== name ? `[${name} [${tag}]]` : `[${name}]`;
    }

    run.lastLevel = level;
    const items = [...(ownItems ? ownItems() : []), ...keys.map((key) => keyed(value, key, place, isList))];
    if (hugs) return huggingLayout(items, label, open, close, place.indent);
    const grid = isList && items.length > 6 ? gridOf(value, items, place) : null;
    const mark = run.cycles.includes(value) ? `<ref *${run.cycles.indexOf(value) + 1}>` : '';
    const fullLabel = [mark, label].filter(Boolean).join(' ');
    return layout(grid || items, fullLabel, open, close, place, !grid && run.lastLevel - level < 3);
  }

  function inspect(value, depth = 2) {
    const run = { depth, cycles: [], lastLevel: 0 };
    return render(value, { run, level: 0, indent: 0, parents: [] }).replace(ANY_FRAMES, '');
  }

  function hasOwnText(value) {
    let owner = value;
    const defines = (key) => hasOwn(owner, key);
    while (owner !== null && !defines('toString') && !(major >= 20 && defines(Symbol.toPrimitive))) {
      owner = getPrototypeOf(owner);
    }
    return owner !== null && !(hasOwn(owner, 'constructor') && BUILT_IN.test(owner.constructor.name));
  }

  function asString(value) {
    if (hugs) return String(value);
    if (typeof value === 'object' && value !== null && !hasOwnText(value)) return inspect(value, 0);
    return typeof value === 'number' || typeof value === 'bigint' ? primitive(value) : String(value);
  }

  function asNumber(convert, value) {
    if (typeof value === 'bigint' && convert !== parseFloat) return `${value}n`;
    if (typeof value === 'symbol' && major > 10) return 'NaN';
    return major > 11 ? numeral(convert(value)) : `${convert(value)}`;
  }

  function asJson(value) {
    try {
      return JSON.stringify(value);
    } catch (error) {
      if (/circular|cyclic/i.test(error.message)) return '[Circular]';
      throw error;
    }
  }

  // `%o` also shows what is not enumerable, such as an array's length.
  function withHidden(value) {
    const isFlat = (object) => getPrototypeOf(object) === Object.prototype &&
      Reflect.ownKeys(object).every((key) => isEnumerable(object, key) && !isObject(object[key]));
    if (isObject(value) && !isFlat(value)) inexact('a nested object with %o');
    return inspect(value, 4);
  }

  const placeholders = {
    s: asString,
    d: (value) => asNumber(Number, value),
    i: (value) => asNumber(parseInt, value),
    f: (value) => asNumber(parseFloat, value),
    j: asJson,
    o: withHidden,
    O: (value) => inspect(value),
    c: major >= 12 ? () => '' : undefined,
  };

  function format(args) {
    const [first, ...rest] = args;
    const plain = (value) => (typeof value === 'string' ? value : inspect(value));
    if (typeof first !== 'string') return Array.from(args, (value) => (hugs ? inspect(value) : plain(value))).join(' ');
    if (rest.length === 0) return first;
    const filled = first.replace(/%([^])/g, (whole, letter) => {
      if (letter === '%') return '%';
      return placeholders[letter] && rest.length > 0 ? placeholders[letter](rest.shift()) : whole;
    });
    const trailing = (value) => (hugs && (typeof value !== 'object' || value === null) ? String(value) : plain(value));
    return [filled, ...rest.map(trailing)].join(' ');
  }

  return { format, inspect, describeThrown };
}

module.exports = { createFormatter };
