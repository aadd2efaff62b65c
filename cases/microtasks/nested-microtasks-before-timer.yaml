title: Microtasks queued by microtasks still precede a timer
source: 事件循环Event Loop, EXP2
hosts: [node, browser]
code: |
  setTimeout(() => console.log('timer'));

  new Promise((resolve) => {
    resolve();
    console.log('executor');
  }).then(() => {
    console.log('outer then');
    Promise.resolve()
      .then(() => console.log('nested then'))
      .then(() => {
        Promise.resolve().then(() => console.log('innermost then'));
      });
  });

  console.log('script ends');
claims:
  - says: The microtask queue is emptied, new entries included, before the timer runs
    prints: [executor, script ends, outer then, nested then, innermost then, timer]
    holds: {node10: always, node20: always, chrome: always}
