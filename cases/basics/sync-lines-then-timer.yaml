title: Three synchronous lines, a reaction and a timer
source: JS 事件循环(Event Loop), 宏任务和微任务
hosts: [node, browser]
code: |
  console.log('script starts');
  setTimeout(() => console.log('timer'), 0);
  new Promise((resolve) => {
    console.log('executor');
    resolve();
  }).then(() => console.log('then'));
  console.log('script ends');
claims:
  - says: The synchronous lines come first, then the reaction, then the timer
    prints: [script starts, executor, script ends, then, timer]
    holds: {node10: always, node20: always, chrome: always}
