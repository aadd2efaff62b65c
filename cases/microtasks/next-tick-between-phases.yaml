title: Ticks and microtasks inside the timers and check phases
source: 浏览器事件循环 Node事件循环详解, process.nextTick; JS 事件循环(Event Loop), 事件循环各阶段
about: >-
  From Node 11, ticks and microtasks run after every timer and every immediate.
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  function queueBoth(name) {
    console.log(name);
    process.nextTick(() => console.log('tick after ' + name));
    Promise.resolve().then(() => console.log('then after ' + name));
  }

  setTimeout(() => queueBoth('timer 1'), 0);
  setTimeout(() => console.log('timer 2'), 0);
  setImmediate(() => queueBoth('immediate 1'));
  setImmediate(() => console.log('immediate 2'));
  busyWait(3);
claims:
  - says: Ticks and microtasks run only when the loop moves from one phase to the next
    prints:
      - timer 1
      - timer 2
      - tick after timer 1
      - then after timer 1
      - immediate 1
      - immediate 2
      - tick after immediate 1
      - then after immediate 1
    holds: {node10: always, node20: never}
