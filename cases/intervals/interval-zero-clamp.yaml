title: A 0 ms interval is clamped from its seventh run
about: >-
  Each run races a task that the run before it posted. Only a clamped run loses.
hosts: [browser]
code: |
  let runs = 0;
  let lastTask = -1;

  function postMarker(run) {
    scheduler.postTask(() => {
      lastTask = run;
    });
  }

  const interval = setInterval(() => {
    runs++;
    console.log(`run ${runs}: ${lastTask === runs - 1 ? 'clamped' : 'at once'}`);
    postMarker(runs);
    if (runs === 7) clearInterval(interval);
  }, 0);
  postMarker(0);
