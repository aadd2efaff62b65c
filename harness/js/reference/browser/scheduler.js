// `scheduler.postTask` and `scheduler.yield`.
'use strict';

// The loop's priority for a task; a continuation comes just before the tasks of its priority.
const RANKS = { 'user-blocking': 1, 'user-visible': 3, background: 5 };

const signalPriorities = new WeakMap();

// Queues `run` under a scheduling state. If its signal aborts first, the promise is rejected.
function schedule(state, lead, delay, run) {
  return new Promise((resolve, reject) => {
    const { signal, priority = signalPriorities.get(signal) ?? 'user-visible' } = state;
    if (!(priority in RANKS)) host.unsupported(`the priority ${priority}`);
    if (signal?.aborted) return reject(signal.reason);
    const task = () => {
      host.schedulingState = state;
      run(resolve, reject);
    };
    const id = host.queue('task', task, { priority: RANKS[priority] - lead, delay, label: lead ? 'scheduler.yield' : 'postTask' });
    if (!signal) return undefined;
    return require('../web/abort.js').onAbort(signal, () => {
      host.cancel(id);
      reject(signal.reason);
    });
  });
}

function postTask(callback, { priority, signal, delay = 0 } = {}) {
  if (typeof callback !== 'function' || !(delay >= 0)) host.unsupported('scheduler.postTask with these arguments');
  return schedule({ priority, signal }, 0, Math.trunc(delay), (resolve, reject) => {
    // The callback's microtasks run before its promise settles.
    let settle;
    try {
      const value = callback();
      settle = () => resolve(value);
    } catch (error) {
      settle = () => reject(error);
    }
    host.queue('continue', settle);
  });
}

function yieldToTasks() {
  if (!host.followsContinuations) host.unsupported('scheduler.yield by a computed name');
  return schedule(host.schedulingState ?? {}, 1, 0, (resolve) => resolve());
}

module.exports = {
  scheduler: host.guard({ postTask, yield: yieldToTasks }, 'scheduler'),
  TaskController: function TaskController({ priority = 'user-visible' } = {}) {
    const controller = new (require('../web/abort.js').AbortController)();
    signalPriorities.set(controller.signal, priority);
    Object.defineProperty(controller.signal, 'priority', { value: priority });
    return Object.assign(controller, { setPriority: () => host.unsupported('TaskController.setPriority') });
  },
};
