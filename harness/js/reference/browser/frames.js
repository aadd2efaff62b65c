// Animation frames and idle callbacks.
'use strict';

const { post, unscheduled } = host.platform;
const frames = [];
const idlers = [];

function requestAnimationFrame(callback) {
  if (typeof callback !== 'function') host.unsupported('requestAnimationFrame without a function');
  return frames.push(host.queue('frame', unscheduled(() => callback(host.unknown("a frame's timestamp")))));
}

function cancelAnimationFrame(id) {
  if (id - 1 in frames) host.cancel(frames[id - 1]);
}

function cancelIdleCallback(id) {
  for (const queued of idlers[id - 1] ?? []) host.cancel(queued);
}

function requestIdleCallback(callback, { timeout = 0 } = {}) {
  if (typeof callback !== 'function') host.unsupported('requestIdleCallback without a function');
  const id = idlers.length + 1;
  const run = (didTimeout) => () => {
    cancelIdleCallback(id);
    host.schedulingState = { priority: 'background' };
    callback(host.guard({ didTimeout }, 'IdleDeadline'));
  };
  return idlers.push([host.queue('idle', run(false)), ...(timeout > 0 ? [post(run(true), 'requestIdleCallback', timeout)] : [])]);
}

module.exports = { requestAnimationFrame, cancelAnimationFrame, requestIdleCallback, cancelIdleCallback };
