title: A MutationObserver callback is a microtask
source: 事件循环Event Loop, 微任务; 浏览器事件循环 Node事件循环详解, 微任务与宏任务的区别; JS 事件循环(Event Loop), 宏任务和微任务
hosts: [browser]
code: |
  const box = document.createElement('div');
  new MutationObserver(() => console.log('observer')).observe(box, { attributes: true });

  setTimeout(() => console.log('timer'), 0);
  Promise.resolve().then(() => console.log('earlier then'));
  box.id = 'changed';
  Promise.resolve().then(() => console.log('later then'));
  console.log('script ends');
claims:
  - says: An observer runs among the promise reactions, before any timer
    prints: [script ends, earlier then, observer, later then, timer]
    holds: {chrome: always}
