title: Synchronous work makes a timer late
source: JS 事件循环(Event Loop), 定时器误差
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  const start = Date.now();
  setTimeout(
    () => console.log('10 ms timer waited over 50 ms: ' + (Date.now() - start > 50)),
    10,
  );

  busyWait(80);
  console.log('work done');
claims:
  - says: A timer cannot fire until the running code ends, however overdue it is
    prints:
      - work done
      - '10 ms timer waited over 50 ms: true'
    holds: {node10: always, node20: always, chrome: always}
