title: No tick runs between the listeners of one event
hosts: [node]
code: |
  const EventEmitter = require('events');

  const emitter = new EventEmitter();
  for (const number of [1, 2]) {
    emitter.on('ping', () => {
      console.log('listener ' + number);
      process.nextTick(() => console.log('tick ' + number));
    });
  }

  setImmediate(() => {
    emitter.emit('ping');
    console.log('emit returned');
  });
