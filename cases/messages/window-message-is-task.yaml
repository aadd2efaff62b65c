title: A window message is a task
source: 事件循环Event Loop, 宏任务
hosts: [browser]
code: |
  window.addEventListener('message', () => console.log('message'));

  window.postMessage('ping', '*');
  Promise.resolve()
    .then(() => console.log('then 1'))
    .then(() => console.log('then 2'));
  console.log('script ends');
claims:
  - says: A window's message arrives after the microtasks, even those queued later
    prints: [script ends, then 1, then 2, message]
    holds: {chrome: always}
