title: An executor runs to its end after calling resolve
source: 事件循环Event Loop, 题目分析一
hosts: [node, browser]
code: |
  setTimeout(() => console.log('timer'));

  new Promise((resolve) => {
    console.log('executor');
    for (let round = 0; round < 10000; round++) {
      if (round === 99) resolve();
    }
  }).then(() => console.log('then'));

  console.log('script ends');
claims:
  - says: The executor and the script run first, then the reaction, then the timer
    prints: [executor, script ends, then, timer]
    holds: {node10: always, node20: always, chrome: always}
