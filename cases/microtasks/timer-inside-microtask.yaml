title: A short timer set by a microtask overtakes an earlier long one
source: 事件循环Event Loop, EXP4
hosts: [node, browser]
code: |
  new Promise((resolve) => {
    console.log('executor');
    resolve();
  }).then(() => {
    console.log('then');
    setTimeout(() => console.log('short timer'), 0);
  });

  setTimeout(() => console.log('long timer'), 1000);
  console.log('script ends');
claims:
  - says: The timer that the microtask sets runs first, because its delay is shorter
    prints: [executor, script ends, then, short timer, long timer]
    holds: {node10: always, node20: always, chrome: always}
