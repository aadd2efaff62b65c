title: A server answers nothing while ticks recurse
source: 浏览器事件循环 Node事件循环详解, nextTick应用场景
about: >-
  The tick queue is emptied before the loop moves on, so work sliced with nextTick blocks I/O just
  as a plain loop does.
hosts: [node]
code: |
  const http = require('http');

  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  function compute(slicesLeft) {
    busyWait(2);
    if (slicesLeft > 1) process.nextTick(compute, slicesLeft - 1);
    else console.log('computation done');
  }

  const server = http.createServer((request, response) => {
    console.log('request served');
    response.end('hello');
    server.close();
  });

  server.listen(0, '127.0.0.1', () => {
    const { port } = server.address();
    http.get({ host: '127.0.0.1', port, agent: false }, (response) => response.resume());
    compute(20);
  });
claims:
  - says: Slicing a computation with nextTick lets requests be served in between
    prints: [request served, computation done]
    holds: {node10: never, node20: never}
