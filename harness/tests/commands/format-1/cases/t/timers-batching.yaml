title: Microtasks between two timers
source: JS 事件循环(Event Loop), 事件循环各阶段
about: >-
  Node 10 runs all due timers of one duration before any microtask. If a millisecond ticks between
  the two calls, the second timer may not be due yet, and Node 10 prints the other order too.
hosts: [node, browser]
code: |
  for (const name of ['a', 'b']) {
    setTimeout(() => {
      console.log('timer ' + name);
      Promise.resolve().then(() => console.log('then ' + name));
    }, 0);
  }
claims:
  - says: Both timers run before either microtask
    about: [node10]
    prints: [timer a, timer b, then a, then b]
    holds: {node10: sometimes, node20: never, chrome: never}
  - says: Each timer is followed by its own microtask
    about: [node20, chrome]
    prints: [timer a, then a, timer b, then b]
    holds: {node10: sometimes, node20: always, chrome: always}
