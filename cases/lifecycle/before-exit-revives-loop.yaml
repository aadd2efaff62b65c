title: beforeExit fires again when its listener revives the loop
about: >-
  Its ticks and microtasks run first, so they can revive the loop too.
hosts: [node]
code: |
  let rounds = 0;

  process.on('beforeExit', () => {
    console.log('beforeExit ' + ++rounds);
    process.nextTick(() => console.log('tick'));
    if (rounds === 1) Promise.resolve().then(() => setTimeout(() => console.log('timer'), 1));
  });
  process.on('exit', (code) => console.log('exit ' + code));
