title: A microtask that the first of two timers queues
code: |
  setTimeout(() => {
    console.log('first timer');
    Promise.resolve().then(() => console.log('microtask'));
  }, 0);
  setTimeout(() => console.log('second timer'), 0);
claims:
  - says: The microtask runs before the second timer
    prints: [first timer, microtask, second timer]
    holds: {node10: sometimes, node20: always, chrome: always}
