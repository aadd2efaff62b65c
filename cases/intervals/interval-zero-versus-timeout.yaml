title: A 0 ms interval among 0 ms timers
about: >-
  Chrome queues the second run before the first one starts. Node queues it after the first one
  ends.
hosts: [node, browser]
code: |
  let runs = 0;

  const interval = setInterval(() => {
    console.log('run ' + ++runs);
    if (runs === 1) setTimeout(() => console.log('inner timer'), 0);
    else clearInterval(interval);
  }, 0);
  setTimeout(() => console.log('outer timer'), 0);
