// Tells the journal of each callback that is queued and run, and where it was queued from.
'use strict';

const { createHook } = require('async_hooks');
const { dirname, relative } = require('path');
const { intercept } = require('../builtins.js');
const { members, tell } = require('./controller.js');
const { frames } = require('./frames.js');

/** A longer trace is cut off. */
const MOST_EVENTS = 60000;
/** The modules that only do the queueing. */
const QUEUES = /async_hooks|promise_hooks|task_queues|next_tick|^(node:)?(internal\/)?timers|per_context/;

/** @param {import('./frames.js').Frame} frame */
const isOwn = ({ file, isNodes }) => !isNodes && !file.includes('/node_modules/');

/** @param {string} entry The program's file. Only its main thread is traced. */
function trace(entry) {
  if (process.argv[1] !== entry || Object.getPrototypeOf(process.stdout).constructor.name.includes('Worker')) return;
  let left = MOST_EVENTS;
  const step = (fields) => left-- > 0 && tell.step(members(fields));
  // Node is given TypeScript under a second ending.
  const nameOf = (file) => relative(dirname(entry), file).replace(/(\.[cm]?ts)\.[cm]js$/, '$1');

  createHook({
    init(id, type, _, resource) {
      if (left <= 0) return;
      const stack = frames(isOwn).filter(({ file, isNodes }) => !isNodes || !QUEUES.test(file));
      const own = stack.find(isOwn);
      const nodes = stack.slice(0, stack.concat({}).findIndex(({ isNodes }) => !isNodes));
      const named = nodes.filter(({ name }) => name).map(({ name }) => name);
      const inPackage = stack.length > 0 && /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(stack[0].file);
      step({
        event: 'queued',
        id,
        type,
        line: own && own.line,
        file: own && own.file !== entry ? nameOf(own.file) : undefined,
        by: inPackage ? inPackage[1] : named[0],
        api: own && named[named.length - 1],
        ms: type === 'Timeout' ? resource._idleTimeout : undefined,
        repeats: type === 'Timeout' && Boolean(resource._repeat),
      });
    },
    before: (id) => step({ event: 'enter', id }),
    after: (id) => step({ event: 'leave', id }),
    promiseResolve: (id) => step({ event: 'settled', id }),
  }).enable();
  intercept(process, 'emit', (call, args) => (args[0] === 'beforeExit' && step({ event: 'drained', id: 0 }), call()));
}

module.exports = { trace };
