title: A tick precedes a promise reaction
source: JS 事件循环(Event Loop), nextTick、setImmediate 和 setTimeout
about: >-
  This is the order in CommonJS. An ES module reverses the first two lines, as esm-entry shows.
hosts: [node]
code: |
  setTimeout(() => console.log('timer'), 0);
  Promise.resolve().then(() => console.error('then'));
  process.nextTick(() => console.error('tick'));
claims:
  - says: A tick runs before a reaction, and both before a timer
    prints: [tick, then, timer]
    holds: {node10: always, node20: always}
