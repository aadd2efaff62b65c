title: A chain of microtasks holds up a due timer
source: JS 事件循环(Event Loop), 定时器误差
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  let count = 0;

  function again() {
    busyWait(1);
    if (++count < 20) Promise.resolve().then(again);
    else console.log(count + ' microtasks done');
  }

  setTimeout(() => console.log('timer'), 0);
  Promise.resolve().then(again);
claims:
  - says: A timer does not run while microtasks keep queueing more
    prints: [20 microtasks done, timer]
    holds: {node10: always, node20: always, chrome: always}
