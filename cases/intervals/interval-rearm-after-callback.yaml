title: An interval's callback sets a timer of the same duration
about: >-
  Node queues the next run after the callback, behind the new timer. Chrome queues it before.
hosts: [node, browser]
code: |
  let runs = 0;

  const interval = setInterval(() => {
    console.log('run ' + ++runs);
    if (runs === 1) setTimeout(() => console.log('timer'), 60);
    else clearInterval(interval);
  }, 60);
