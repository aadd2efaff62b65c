title: A microtask clears the next two immediates
about: >-
  On Node 10 the microtask comes too late, after the whole batch.
hosts: [node]
code: |
  setImmediate(() => {
    console.log('first');
    Promise.resolve().then(() => {
      console.log('clearing');
      clearImmediate(second);
      clearImmediate(third);
    });
  });
  const second = setImmediate(() => console.log('second'));
  const third = setImmediate(() => console.log('third'));
  setImmediate(() => console.log('fourth'));
