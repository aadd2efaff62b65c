title: Awaiting one event at a time misses an event emitted straight after
hosts: [node]
code: |
  const { EventEmitter, once } = require('events');

  const door = new EventEmitter();

  (async () => {
    await once(door, 'open');
    console.log('saw open');
    await once(door, 'shut');
    console.log('saw shut');
  })();

  process.nextTick(() => {
    door.emit('open');
    door.emit('shut');
    console.log('both emitted');
  });
