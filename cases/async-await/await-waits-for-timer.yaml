title: await suspends only its own function
source: 浏览器事件循环 Node事件循环详解, 深刻理解 await
hosts: [node, browser]
code: |
  function slowResult() {
    return new Promise((resolve) => {
      setTimeout(() => {
        console.log('timer');
        resolve('result');
      }, 1000);
    });
  }

  async function waiter() {
    console.log('waiter starts');
    console.log('waiter got ' + (await slowResult()));
  }

  function bystander() {
    console.log('bystander');
  }

  waiter();
  bystander();
claims:
  - says: The next function runs while the first waits for its timer
    prints: [waiter starts, bystander, timer, waiter got result]
    holds: {node10: always, node20: always, chrome: always}
