// Knows when a page or worker has nothing left to do.
//
// Work that will call back is counted. When the count is zero, probes go round at the lowest
// priority, behind whatever is queued. A round during which nothing stirred means quiet.
'use strict';

const setTimer = setTimeout.bind(self);
const requestFrame = self.requestAnimationFrame?.bind(self);
const postTask = self.scheduler?.postTask.bind(self.scheduler);
const Channel = MessageChannel;
const { postMessage } = MessagePort.prototype;
const setHandler = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage').set;

/** How long to wait for work that cannot be counted. */
const GRACE_MS = 150;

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
  grace: (done) => setTimer(done, GRACE_MS),
};

function createTracker(onQuiet) {
  const extraProbes = new Set();
  let open = 0;
  let stirred = false;
  let probing = false;

  function probe(remaining) {
    if (open > 0) {
      probing = false;
    } else if (stirred) {
      stirred = false;
      probe(extraProbes.size > 0 ? ['task', ...extraProbes, 'task'] : ['task']);
    } else if (remaining.length > 0) {
      PROBES[remaining[0]](() => probe(remaining.slice(1)));
    } else {
      probing = false;
      onQuiet();
    }
  }

  /** Something happened that may have queued work, which `neededProbe` would come after. */
  function stir(neededProbe) {
    if (neededProbe) extraProbes.add(neededProbe);
    stirred = true;
    if (probing) return;
    probing = true;
    probe([]);
  }

  /** Counts one piece of work until the returned function is first called. */
  function begin() {
    let ended = false;
    open += 1;
    return () => {
      if (ended) return;
      ended = true;
      open -= 1;
      stir();
    };
  }

  return { begin, stir };
}

module.exports = { createTracker, post };
