// Refuses to list the properties of an object that has others on the real runtime.
'use strict';

exports.enumerated = (value) =>
  Object(value) === value && host.isGuarded(value) && !ArrayBuffer.isView(value)
    ? host.unsupported("listing the properties of one of the runtime's objects")
    : value;

exports.listedInFull = (value) =>
  typeof value === 'function' || value instanceof Error
    ? host.unsupported('listing the hidden properties of a function or an error')
    : exports.enumerated(value);
