title: An interval's callback outlasts its period
about: >-
  Node 10 makes the next run due 1 ms after the callback ends. The others keep its deadline, so it
  precedes the timer.
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  let runs = 0;

  const interval = setInterval(() => {
    console.log('run ' + ++runs);
    if (runs === 1) {
      setTimeout(() => console.log('timer'), 30);
      busyWait(60);
    } else {
      clearInterval(interval);
    }
  }, 10);
