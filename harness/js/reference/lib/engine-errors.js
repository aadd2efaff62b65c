// Errors that a program may catch, but whose message the reference cannot know.
'use strict';

exports.withUnknownMessage = (error) =>
  Object.defineProperty(error, 'message', {
    get: () => host.unsupported(`the message of this ${error.name}`),
    set(value) {
      Object.defineProperty(error, 'message', { value, writable: true });
    },
    configurable: true,
  });
