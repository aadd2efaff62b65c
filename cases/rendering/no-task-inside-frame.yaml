title: A timer set in a frame waits for the whole frame
hosts: [browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  requestAnimationFrame(() => {
    console.log('first callback');
    setTimeout(() => console.log('timer'), 0);
    busyWait(5);
  });
  requestAnimationFrame(() => console.log('second callback'));
