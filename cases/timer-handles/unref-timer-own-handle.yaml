title: An unref'd timer between two others of the same duration
about: >-
  Node 10 takes it out of the list, so it runs in a batch of its own.
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => {
    console.log('first');
    Promise.resolve().then(() => console.log('then'));
  }, 5);
  setTimeout(() => console.log('unreferenced'), 5).unref();
  setTimeout(() => console.log('third'), 5);
  setTimeout(() => {}, 40);
  busyWait(10);
