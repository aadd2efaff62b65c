title: Microtasks between two timers that are both overdue
source: JS 事件循环(Event Loop), 事件循环各阶段
about: >-
  The busy-wait makes both timers due before the loop starts, which removes the race from
  timers-batching. Node 11 was the first to run microtasks between them.
hosts: [node, browser]
code: |
  for (const name of ['a', 'b']) {
    setTimeout(() => {
      console.log('timer ' + name);
      Promise.resolve().then(() => console.log('then ' + name));
    }, 0);
  }

  const end = Date.now() + 3;
  while (Date.now() < end);
claims:
  - says: Both timers run before either microtask
    about: [node10]
    prints: [timer a, timer b, then a, then b]
    holds: {node10: always, node20: never, chrome: never}
  - says: Each timer is followed by its own microtask
    about: [node20, chrome]
    prints: [timer a, then a, timer b, then b]
    holds: {node10: never, node20: always, chrome: always}
