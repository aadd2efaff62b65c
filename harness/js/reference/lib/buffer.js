// The little of Node's `Buffer` that file and socket callbacks need.
'use strict';

const hexOf = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0'));
const isUtf8 = (encoding) => encoding === undefined || /^utf-?8$/i.test(encoding);

// The URI functions are the language's only converters of UTF-8, and refuse what is malformed.
function converted(convert) {
  try {
    return convert();
  } catch {
    return host.unsupported('malformed UTF-8 in a Buffer');
  }
}

function bytesOf(text, encoding) {
  if (!isUtf8(encoding)) host.unsupported(`the encoding ${encoding}`);
  return host.encode(text);
}

const sizeOf = (size) => (Number.isInteger(size) && size >= 0 ? size : host.unsupported('an invalid Buffer size'));

// Not a class, since Node's also works without `new`.
function Buffer(...args) {
  if (typeof args[0] === 'string') host.unsupported('new Buffer');
  return Reflect.construct(Uint8Array, args, Buffer);
}
Object.setPrototypeOf(Buffer.prototype, Uint8Array.prototype);

Object.assign(Buffer, {
  [Symbol.species]: Buffer,

  from(source, encoding) {
    if (typeof source === 'string') return new Buffer(bytesOf(source, encoding));
    if (!Array.isArray(source) && !(source instanceof Uint8Array)) host.unsupported('Buffer.from of that value');
    return new Buffer(source);
  },

  alloc(size, fill = 0) {
    return new Buffer(sizeOf(size)).fill(fill);
  },

  concat(buffers, length) {
    if (length !== undefined || !buffers.every((part) => part instanceof Uint8Array)) {
      host.unsupported('Buffer.concat of those values');
    }
    return new Buffer([].concat(...buffers.map((part) => [...part])));
  },

  isBuffer(value) {
    return value instanceof Buffer;
  },

  byteLength(source, encoding) {
    return Buffer.from(source, encoding).length;
  },
});

Object.assign(Buffer.prototype, {
  toString(encoding, start, end) {
    if (start < 0 || end < 0) host.unsupported('Buffer.prototype.toString of a negative range');
    const digits = hexOf(this.subarray(start, end));
    if (encoding === 'hex') return digits.join('');
    if (!isUtf8(encoding)) host.unsupported(`the encoding ${encoding}`);
    return converted(() => decodeURIComponent(digits.map((pair) => `%${pair}`).join('')));
  },

  toJSON() {
    return { type: 'Buffer', data: [...this] };
  },

  equals(other) {
    return this.length === other.length && this.every((byte, at) => byte === other[at]);
  },

  slice(start, end) {
    return this.subarray(start, end);
  },

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const hidden = this.length - 50;
    const more = require('./wording.js').countsHiddenBytes ? ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}` : ' ... ';
    return `<Buffer ${hexOf(this.subarray(0, 50)).join(' ')}${hidden > 0 ? more : ''}>`;
  },
});

// Unlike a typed array's, Node's versions also take text.
for (const name of ['fill', 'includes', 'indexOf', 'lastIndexOf']) {
  Buffer.prototype[name] = function (value, ...rest) {
    if (typeof value !== 'number') host.unsupported(`Buffer.prototype.${name} of text`);
    return Uint8Array.prototype[name].call(this, value, ...rest);
  };
}

host.guard(Buffer.prototype, 'Buffer.prototype');
module.exports = host.guard({ Buffer: host.guard(Buffer, 'Buffer') }, 'require:buffer');
