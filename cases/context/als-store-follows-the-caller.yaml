title: A store follows a timer, but not a listener
about: >-
  A listener runs in the context of whoever emits the event.
hosts: [node]
code: |
  const { AsyncLocalStorage } = require('async_hooks');
  const EventEmitter = require('events');

  const storage = new AsyncLocalStorage();
  const emitter = new EventEmitter();
  storage.run('request', () => {
    emitter.on('done', () => console.log('listener:', storage.getStore()));
    setTimeout(() => console.log('timer:', storage.getStore()), 5);
  });
  storage.run('other', () => emitter.emit('done'));
