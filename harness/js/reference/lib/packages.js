// What an installed package gets when it looks for something that the reference does not model.
//
// A package tests for many features that the program at hand never uses. So it gets a stand-in, and
// only using that is unsupported. The program's own code is refused as soon as it touches the name.
'use strict';

/** A proxy's handler under which all is unsupported but what `traps` does. */
const refusing = (label, traps = {}) => new Proxy(traps, { get: (_, trap) => traps[trap] ?? (() => host.unsupported(label)) });

/**
 * A class or a module is sure to be there. Anything else is a function or nothing, by the variant, so that
 * an output which depends on what it really is gets noticed.
 */
function standIn(label) {
  const isSure = /(?:^|\.)(?:[A-Z][a-z]\w*|prototype)$| module$/.test(label);
  if (!isSure && host.variant() === 1) return undefined;
  const get = (_, name) => (typeof name === 'string' && name !== 'then' ? unmodelled(`${label}.${name}`) : host.unsupported(label));
  return new Proxy(function () {}, refusing(label, { get }));
}

const unmodelled = (label) => (host.isInPackage() ? standIn(label) : host.unsupported(label));

function unmodelledGlobal(name) {
  if (!host.isInPackage()) host.unsupported(name);
  return host.natives.getOwnPropertyDescriptor(host.trap({}, name, name), name);
}

module.exports = { refusing, standIn, unmodelled, unmodelledGlobal };
