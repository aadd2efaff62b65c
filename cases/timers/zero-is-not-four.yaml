title: A 0 ms timer does not wait 4 ms
source: 浏览器事件循环 Node事件循环详解, setImmediate 和 setTimeout(); JS 事件循环(Event Loop), 宏任务和微任务
about: >-
  If 0 meant 4, the 2 ms timer would win. Browsers raise the delay only for deeply nested timers,
  as nesting-clamp shows.
hosts: [node, browser]
code: |
  setTimeout(() => console.log('0 ms'), 0);
  setTimeout(() => console.log('2 ms'), 2);
claims:
  - says: Browsers treat a delay of 0 ms as 4 ms
    about: [chrome]
    prints: [2 ms, 0 ms]
    holds: {node10: never, node20: never, chrome: never}
