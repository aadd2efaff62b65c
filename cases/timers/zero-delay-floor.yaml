title: A 0 ms timer set after a 1 ms timer
source: 浏览器事件循环 Node事件循环详解, setImmediate 和 setTimeout(); JS 事件循环(Event Loop), 宏任务和微任务
about: >-
  Node turns 0 into 1, so the two run in the order that they were set. Chrome queues a 0 ms timer
  at once.
hosts: [node, browser]
code: |
  setTimeout(() => console.log('1 ms'), 1);
  setTimeout(() => console.log('0 ms'), 0);
claims:
  - says: Node treats a delay of 0 ms as 1 ms
    about: [node10, node20]
    prints: [1 ms, 0 ms]
    holds: {node10: always, node20: always, chrome: never}
