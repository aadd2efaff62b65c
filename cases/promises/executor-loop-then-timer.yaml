title: A loop in an executor, its reaction and a timer
source: 事件循环Event Loop, EXP1
hosts: [node, browser]
code: |
  console.log('script starts');
  setTimeout(() => console.log('timer'), 0);

  new Promise((resolve) => {
    for (let round = 0; round < 5; round++) console.log('round ' + round);
    resolve();
  }).then(() => console.log('then'));
claims:
  - says: The whole loop runs first, then the reaction, then the timer
    prints: [script starts, round 0, round 1, round 2, round 3, round 4, then, timer]
    holds: {node10: always, node20: always, chrome: always}
