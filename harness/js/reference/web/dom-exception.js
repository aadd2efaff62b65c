// `DOMException`.
'use strict';

const CODES = { NotFoundError: 8, InvalidStateError: 11, AbortError: 20, TimeoutError: 23, DataCloneError: 25 };

exports.DOMException = class DOMException extends Error {
  #name;

  constructor(message = '', name = 'Error') {
    super(message);
    this.#name = `${name}`;
  }

  get name() {
    return this.#name;
  }

  get code() {
    return CODES[this.#name] ?? host.unsupported('DOMException.code');
  }
};
