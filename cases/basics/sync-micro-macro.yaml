title: Synchronous code, then microtasks, then tasks
source: 事件循环Event Loop, 题目分析二
hosts: [node, browser]
code: |
  setTimeout(() => console.log('timer'));

  new Promise((resolve) => {
    resolve();
    console.log('executor');
  }).then(() => console.log('then'));

  console.log('script ends');
claims:
  - says: An executor is synchronous, and a reaction runs before a timer
    prints: [executor, script ends, then, timer]
    holds: {node10: always, node20: always, chrome: always}
