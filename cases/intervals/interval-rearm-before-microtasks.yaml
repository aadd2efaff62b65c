title: An interval's next run is queued before its microtasks
hosts: [node, browser]
code: |
  let runs = 0;

  const interval = setInterval(() => {
    console.log('run ' + ++runs);
    if (runs === 1) Promise.resolve().then(() => setTimeout(() => console.log('timer'), 60));
    else clearInterval(interval);
  }, 60);
