title: setTimeout against setImmediate in the main script
source: 浏览器事件循环 Node事件循环详解, setImmediate 和 setTimeout(); JS 事件循环(Event Loop), nextTick、setImmediate 和 setTimeout
about: >-
  The timer wins only if the clock reaches its next millisecond before the first timers phase. The
  first article calls this a race. The second treats the immediate winning as a theoretical
  extreme, yet that is Node 20's usual order.
hosts: [node]
code: |
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
claims:
  - says: The timer runs first, except in theory
    prints: [timer, immediate]
    holds: {node10: sometimes, node20: sometimes}
