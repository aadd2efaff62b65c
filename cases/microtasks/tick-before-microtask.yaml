title: Ticks and microtasks take turns, a whole queue at a time
about: >-
  A tick queued by a microtask waits until the microtask queue is empty.
hosts: [node]
code: |
  Promise.resolve().then(() => {
    console.log('then');
    process.nextTick(() => console.log('tick from then'));
    Promise.resolve().then(() => console.log('nested then'));
  });

  process.nextTick(() => {
    console.log('tick');
    process.nextTick(() => console.log('nested tick'));
  });
