title: A finished request is delivered by a task
source: 浏览器事件循环 Node事件循环详解, 微任务与宏任务的区别; JS 事件循环(Event Loop), 浏览器 JS 异步执行的原理
about: >-
  The busy-wait gives the response time to arrive. It still waits for every microtask.
hosts: [browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  fetch('/ping').then((response) => console.log('response ' + response.status));

  busyWait(30);
  Promise.resolve()
    .then(() => console.log('then 1'))
    .then(() => console.log('then 2'));
  console.log('script ends');
claims:
  - says: A response is handled only after the script and its microtasks
    prints: [script ends, then 1, then 2, response 200]
    holds: {chrome: always}
