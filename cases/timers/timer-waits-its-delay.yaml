title: A timer can fire a fraction of a millisecond early
source: 浏览器事件循环 Node事件循环详解, fs和setTimeout的关系
about: >-
  Node counts whole milliseconds, so a timer set late in one can be due slightly before its full
  delay has passed.
hosts: [node]
code: |
  const start = process.hrtime();

  setTimeout(() => {
    const [seconds, nanoseconds] = process.hrtime(start);
    console.log('waited at least 10 ms: ' + (seconds * 1e3 + nanoseconds / 1e6 >= 10));
  }, 10);
claims:
  - says: A 10 ms timer waits at least 10 ms
    prints:
      - 'waited at least 10 ms: true'
    holds: {node10: sometimes, node20: sometimes}
