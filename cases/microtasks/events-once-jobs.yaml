title: When the promise of events.once settles
about: >-
  Up to Node 12 it settles as the event is emitted. From Node 14 it follows a second promise, which
  takes more jobs.
hosts: [node]
code: |
  const { EventEmitter, once } = require('events');

  const door = new EventEmitter();
  once(door, 'open').then(() => console.log('saw open'));
  door.emit('open');

  // A ruler: one line for each round of the microtask queue.
  let ruler = Promise.resolve();
  for (let job = 1; job <= 4; job++) ruler = ruler.then(() => console.log('job ' + job));
