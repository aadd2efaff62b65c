title: A microtask clears a timer that is already due
about: >-
  On Node 10 the microtask comes too late, after the whole batch.
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => {
    console.log('first');
    Promise.resolve().then(() => {
      console.log('clearing');
      clearTimeout(second);
    });
  }, 1);
  const second = setTimeout(() => console.log('second'), 1);
  setTimeout(() => console.log('third'), 1);
  busyWait(3);
