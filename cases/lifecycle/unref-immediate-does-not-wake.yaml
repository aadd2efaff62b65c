title: An unref'd immediate does not stop the loop from sleeping
about: >-
  It waits for whatever wakes the loop next, which is the timer's deadline unless something
  internal comes first.
hosts: [node]
code: |
  const start = Date.now();

  setImmediate(() =>
    console.log(Date.now() - start > 50 ? 'immediate ran late' : 'immediate ran early'),
  ).unref();
  setTimeout(() => console.log('timer'), 100);
