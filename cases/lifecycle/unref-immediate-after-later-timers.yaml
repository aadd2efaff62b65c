title: An unref'd immediate set by the last timer
about: >-
  From libuv 1.45 the loop decides whether to exit just after the timers phase, so the immediate
  never runs.
hosts: [node]
code: |
  setTimeout(() => {
    console.log('timer');
    setImmediate(() => console.log('unreferenced immediate')).unref();
  }, 50);
