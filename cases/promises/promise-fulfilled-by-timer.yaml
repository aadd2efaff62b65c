title: A promise that a timer fulfils
source: 浏览器事件循环 Node事件循环详解, Promise
hosts: [node, browser]
code: |
  const answer = new Promise((resolve) => {
    setTimeout(() => resolve(50), 1000);
  });

  answer.then((value) => console.log('fulfilled with ' + value));
  answer.catch((error) => console.error('caught ' + error.message));
claims:
  - says: Only the then branch runs, once the timer has fired
    prints: [fulfilled with 50]
    holds: {node10: always, node20: always, chrome: always}
