// Tells the journal of each callback that is queued and run, and where it was queued from.
'use strict';

const { createHook } = require('async_hooks');
const { members, tell } = require('./controller.js');
const { frames } = require('./frames.js');

/** A longer trace is cut off. */
const MOST_EVENTS = 60000;
/** The modules that only do the queueing. */
const QUEUES = /async_hooks|promise_hooks|task_queues|next_tick|^(node:)?(internal\/)?timers|per_context/;

/** @param {string} entry The program's file, whose lines are the ones that a trace names. */
function trace(entry) {
  if (process.argv[1] !== entry) return;
  let left = MOST_EVENTS;
  const step = (fields) => left-- > 0 && tell.step(members(fields));
  createHook({
    init(id, type, _, resource) {
      if (left <= 0) return;
      const stack = frames().filter(({ file, isNodes }) => !isNodes || !QUEUES.test(file));
      const own = stack.find(({ file }) => file === entry);
      const nodes = stack.slice(0, stack.concat({}).findIndex(({ isNodes }) => !isNodes));
      const named = nodes.filter(({ name }) => name).map(({ name }) => name);
      step({
        event: 'queued',
        id,
        type,
        line: own && own.line,
        by: named[0],
        api: own && named[named.length - 1],
        ms: type === 'Timeout' ? resource._idleTimeout : undefined,
        repeats: type === 'Timeout' && Boolean(resource._repeat),
      });
    },
    before: (id) => step({ event: 'enter', id }),
    after: (id) => step({ event: 'leave', id }),
  }).enable();
}

module.exports = { trace };
