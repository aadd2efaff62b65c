title: queueMicrotask shares the queue of promise reactions
about: >-
  Node 10 has no queueMicrotask.
hosts: [node]
code: |
  Promise.resolve().then(() => console.log('then'));
  queueMicrotask(() => console.log('microtask'));
  process.nextTick(() => console.log('tick'));
