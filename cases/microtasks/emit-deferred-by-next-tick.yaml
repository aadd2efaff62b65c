title: An event deferred by a tick reaches listeners added later
source: 浏览器事件循环 Node事件循环详解, 用在事件触发过程中
hosts: [node]
code: |
  const EventEmitter = require('events');

  class Eager extends EventEmitter {
    constructor() {
      super();
      this.emit('start');
    }
  }

  class Deferred extends EventEmitter {
    constructor() {
      super();
      process.nextTick(() => this.emit('start'));
    }
  }

  new Eager().on('start', () => console.log('heard the eager event'));
  new Deferred().on('start', () => console.log('heard the deferred event'));
  console.log('listeners added');
claims:
  - says: An event emitted in a constructor is lost, and one deferred with nextTick is heard
    prints: [listeners added, heard the deferred event]
    holds: {node10: always, node20: always}
