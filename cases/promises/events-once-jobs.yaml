title: How many jobs the promise of events.once takes
about: From Node 14 on, events.once is an async function that returns a promise of its own, so a reaction comes two jobs later.
hosts: node
code: |
  const { EventEmitter, once } = require('events');

  const emitter = new EventEmitter();
  once(emitter, 'ready').then(() => console.log('ready'));
  emitter.emit('ready');

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 3; job++) ruler = ruler.then(() => console.log('job ' + job));
