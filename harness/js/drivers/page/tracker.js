// Knows when a page, frame or worker has nothing left to do.
//
// Work that will call back is counted. When the count is zero, probes go round at the lowest
// priority, behind whatever is queued. A round during which nothing stirred means quiet.
'use strict';

const { apply } = Reflect;
const { then } = Promise.prototype;
const setTimer = setTimeout.bind(self);
const request = fetch.bind(self);
const requestFrame = self.requestAnimationFrame?.bind(self);
const postTask = self.scheduler?.postTask.bind(self.scheduler);
const Channel = MessageChannel;
const { postMessage } = MessagePort.prototype;
const setHandler = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage').set;

/** How long a page must be silent while it listens for an event that nothing announces. */
const SILENCE_MS = 150;
/** How often to look at work that has a state but no event for its end. */
const POLL_MS = 4;

/**
 * Queues a task of the harness's own.
 * @param {'user-blocking' | 'background'} priority
 * @param {() => void} callback
 */
function post(priority, callback) {
  if (postTask) postTask(callback, { priority });
  else setTimer(callback);
}

const PROBES = {
  task: (done) => post('background', () => post('background', done)),
  // A message may travel through another process, and this one follows it there.
  port(done) {
    const { port1, port2 } = new Channel();
    setHandler.call(port1, () => {
      port1.close();
      done();
    });
    postMessage.call(port2, null);
  },
  frame: (done) => requestFrame(() => requestFrame(done)),
  // The request goes the way of the page's own, so a busy machine lengthens the wait.
  silence(done) {
    const wait = () => setTimer(done, SILENCE_MS);
    apply(then, request(`${location.origin}/ping`), [wait, wait]);
  },
};

/**
 * @typedef {object} Tracker
 * @property {() => () => void} begin Counts one piece of work until the result is first called.
 * @property {(probe?: keyof PROBES) => void} stir Something happened that may have queued work,
 *   which the probe would come after.
 * @property {(isBusy: () => boolean) => void} watch Adds a test that must fail for a round to count.
 */

/**
 * @param {() => void} onQuiet
 * @param {() => void} [onBusy] Called when work starts, at first or after a quiet.
 * @returns {Tracker}
 */
function createTracker(onQuiet, onBusy) {
  const extraProbes = new Set();
  const tests = [];
  let open = 0;
  let stirred = false;
  let probing = false;
  let quiet = true;

  function probe(remaining) {
    if (open > 0) {
      probing = false;
    } else if (stirred) {
      stirred = false;
      probe(extraProbes.size > 0 ? ['task', ...extraProbes, 'task'] : ['task']);
    } else if (remaining.length > 0) {
      PROBES[remaining[0]](() => probe(remaining.slice(1)));
    } else if (tests.some((isBusy) => isBusy()) || stirred) {
      stirred = true;
      setTimer(() => probe([]), POLL_MS);
    } else {
      probing = false;
      quiet = true;
      onQuiet();
    }
  }

  function wake() {
    if (quiet) onBusy?.();
    quiet = false;
  }

  function stir(neededProbe) {
    wake();
    if (neededProbe) extraProbes.add(neededProbe);
    stirred = true;
    if (probing) return;
    probing = true;
    probe([]);
  }

  function begin() {
    let ended = false;
    wake();
    open += 1;
    return () => {
      if (ended) return;
      ended = true;
      open -= 1;
      stir();
    };
  }

  return { begin, stir, watch: (isBusy) => void tests.push(isBusy) };
}

module.exports = { createTracker, post };
