title: A microtask and a timer queued by the first of two timers
source: 事件循环Event Loop, EXP3
about: >-
  Node 10 runs both due timers before the microtask. It prints the claimed order only if the
  second timer is not yet due when the first one runs.
hosts: [node, browser]
code: |
  setTimeout(() => {
    console.log('first timer');
    setTimeout(() => console.log('nested timer'), 0);
    new Promise((resolve) => {
      resolve();
      console.log('executor');
    }).then(() => console.log('then'));
  }, 0);

  setTimeout(() => console.log('second timer'), 0);
  console.log('script ends');
claims:
  - says: The first timer's microtask runs before the second timer
    prints: [script ends, first timer, executor, then, second timer, nested timer]
    holds: {node10: sometimes, node20: always, chrome: always}
