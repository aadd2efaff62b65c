// The state of one `for await` loop. The rewritten source does the awaiting.
'use strict';

const { checked, iteratorOf } = require('./async-iterator.js');

class Loop {
  goesOn = true;
  isOpen = false;
  threw = false;
  closing;
  #iterator;
  #next;
  #wasLeft = false;

  open(iterable) {
    this.#iterator = iteratorOf(iterable);
    this.#next = this.#iterator.next;
    this.isOpen = true;
  }

  next() {
    return this.#next.call(this.#iterator);
  }

  /** A synchronous iterable of the result's one value, which notices when its loop is left early. */
  item(result) {
    this.goesOn = !checked(result).done;
    const results = this.goesOn ? [{ value: result.value }] : [];
    const iterator = {
      next: () => results.pop() ?? { done: true },
      return: () => {
        this.goesOn = false;
        this.#wasLeft = true;
        return {};
      },
    };
    return { [Symbol.iterator]: () => iterator };
  }

  /** Whether there is a `closing` to await. */
  startClosing() {
    const close = this.#wasLeft ? this.#iterator.return : undefined;
    if (close === undefined || close === null) return false;
    this.closing = close.call(this.#iterator);
    return true;
  }

  closed(result) {
    if (!this.threw) checked(result);
  }
}

exports.loop = () => new Loop();
