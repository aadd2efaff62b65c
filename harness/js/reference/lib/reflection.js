// Reflection on an object that has other properties on the real runtime.
'use strict';

const { getOwnPropertyDescriptor } = host.natives;
const completed = new WeakSet();

/**
 * The helpers that compilers emit for `import * as fs` copy a module's properties, so a module can be
 * listed. It then gets a stand-in for each name that is not modelled.
 */
function complete(module, path) {
  if (completed.has(module)) return;
  completed.add(module);
  for (const name of host.namesOf(path)) {
    if (getOwnPropertyDescriptor(module, name) || name in Object.prototype) continue;
    const label = `${path.slice('require:'.length)}.${name}`;
    Object.defineProperty(module, name, { get: () => require('./packages.js').standIn(label), enumerable: true, configurable: true });
  }
  // Which names are listed, and in which order, is not known. It differs between the two variants, so that an output which shows it is noticed.
  if (host.variant() === 0) return;
  const [first] = host.natives.keys(module);
  const property = getOwnPropertyDescriptor(module, first);
  delete module[first];
  Object.defineProperties(module, { [first]: property, anotherName: { enumerable: true } });
}

/** Makes ready an object whose enumerable properties are about to be listed. */
function enumerated(value) {
  if (Object(value) !== value || !host.isGuarded(value) || ArrayBuffer.isView(value)) return value;
  const path = host.pathOf(value);
  if (/^require:[^.]*$/.test(path)) complete(value, path);
  else host.unsupported("listing the properties of one of the runtime's objects");
  return value;
}

/** What `native` lists. V8's functions and errors have other hidden properties than the engine's. */
function list(native, value) {
  const listed = native(enumerated(value));
  if (host.isGuarded(value)) return listed;
  if (!Array.isArray(listed)) return host.variant() === 0 ? listed : { anotherName: {}, ...listed };
  if (host.isError(value) && !listed.includes('stack')) listed.unshift('stack');
  return host.variant() === 0 ? listed : [...listed.reverse(), ...listed.slice(0, 1)];
}

/** Makes a name of one of the runtime's objects its own, or else unsupported, if the real one has it. */
function reveal(object, key) {
  if (typeof key !== 'string' || !(key in object) || object !== host.global) return;
  const property = !getOwnPropertyDescriptor(object, key) && getOwnPropertyDescriptor(host.globals.supplied, key);
  if (property) Object.defineProperty(object, key, property);
}

/** What `import * as` gives of one of Node's modules. */
const namespaceOf = (module) =>
  new Proxy({}, require('./packages.js').refusing('reflection on a namespace', { get: (_, name) => (name === 'default' ? module : module[name]) }));

const unlessFunction = (value) =>
  typeof value === 'function' ? host.unsupported("the name or length of one of the runtime's functions") : value;

/** What to delete a global from. */
const deletable = (object) =>
  object !== host.global
    ? object
    : new Proxy({}, {
        deleteProperty(_, name) {
          host.globals.deleted.add(name);
          return Reflect.deleteProperty(host.globals.supplied, name) && Reflect.deleteProperty(object, name);
        },
      });

module.exports = { deletable, enumerated, list, namespaceOf, reveal, unlessFunction };
