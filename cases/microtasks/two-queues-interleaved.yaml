title: Tasks and microtasks that queue each other
source: 事件循环Event Loop, EXP总结
about: >-
  Node 10 runs timers A and B as one batch when both are due, which moves the third reaction
  behind timer B.
hosts: [node, browser]
code: |
  console.log('script starts');

  new Promise((resolve) => {
    console.log('executor 1');
    resolve();
  }).then(() => {
    console.log('then 1');
    setTimeout(() => console.log('timer B'), 0);
  });

  console.log('setting timer A');
  setTimeout(() => {
    console.log('timer A');
    new Promise((resolve) => {
      console.log('executor 3');
      resolve();
    }).then(() => console.log('then 3'));
    console.log('setting timer C');
    setTimeout(() => console.log('timer C'), 0);
  }, 0);

  new Promise((resolve) => {
    console.log('executor 2');
    resolve();
  }).then(() => console.log('then 2'));

  console.log('script ends');
claims:
  - says: Each timer is followed by its own microtasks, and new timers join the end of the queue
    prints:
      - script starts
      - executor 1
      - setting timer A
      - executor 2
      - script ends
      - then 1
      - then 2
      - timer A
      - executor 3
      - setting timer C
      - then 3
      - timer B
      - timer C
    holds: {node10: sometimes, node20: always, chrome: always}
