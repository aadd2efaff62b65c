// The window's own variables, and what becomes of them when a script declares their names.
'use strict';

const { global } = host;
const { defineProperty } = Object;

/** Other properties of the window ignore or act on what is assigned to them. */
const REPLACEABLE = /^(?:[A-Z].*|length|self|parent|event|origin|frames|screen|external|(?:inner|outer)(?:Width|Height)|open|close|stop|focus|blur|print|find|scroll|confirm|prompt)$/;

for (const name of ['name', 'status']) {
  let text = '';
  defineProperty(exports, name, {
    get: () => text,
    set(value) {
      text = `${value}`;
    },
    configurable: true,
  });
}

exports.alert = (...args) => host.print(args.length === 0 ? '' : `${args[0]}`);

/** A `var` leaves the window's property of that name as it is. */
exports.keep = (name) => {
  if (!REPLACEABLE.test(name) || name in host.platform.globals) return require('../lib/reflection.js').reveal(global, name);
  if (host.natives.getOwnPropertyDescriptor(global, name)) return undefined;
  return defineProperty(global, name, {
    get: () => host.unsupported(name),
    set: (value) => defineProperty(global, name, { value, writable: true, enumerable: true }),
    configurable: true,
  });
};
