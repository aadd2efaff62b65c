title: An interval's period counts from the start of its callback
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
      busyWait(50);
      setTimeout(() => console.log('timer'), 80);
    } else {
      clearInterval(interval);
    }
  }, 100);
