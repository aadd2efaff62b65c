title: Object.observe no longer exists
source: 浏览器事件循环 Node事件循环详解, 微任务与宏任务的区别
hosts: [node, browser]
code: |
  const watched = {};

  setTimeout(() => console.log('timer'), 0);
  if (typeof Object.observe === 'function') {
    Object.observe(watched, () => console.log('change observed'));
    watched.changed = true;
  } else {
    console.log('there is no Object.observe');
  }
claims:
  - says: Object.observe reports changes in a microtask
    prints: [change observed, timer]
    holds: {node10: never, node20: never, chrome: never}
