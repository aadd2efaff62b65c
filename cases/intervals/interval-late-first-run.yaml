title: An interval whose first run is late
about: >-
  Node counts the next period from the late start. Chrome stays on the original beat.
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  let runs = 0;

  console.log('start');
  const interval = setInterval(() => {
    if (++runs === 1) setTimeout(() => console.log('timer'), 110);
    else clearInterval(interval);
    console.log('run ' + runs);
  }, 150);
  busyWait(230);
