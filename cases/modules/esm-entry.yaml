title: In an ES module, promise reactions precede ticks
about: >-
  The module's body runs inside a microtask. Node 10 and 11 run the file as CommonJS.
hosts: [node]
module: true
code: |
  process.nextTick(() => console.log('tick'));
  Promise.resolve()
    .then(() => console.log('then 1'))
    .then(() => console.log('then 2'));
  console.log('module ends');
