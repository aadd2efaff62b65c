title: A timer can clear another that is already due
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => {
    console.log('first');
    clearTimeout(second);
  }, 1);
  const second = setTimeout(() => console.log('second'), 1);
  setTimeout(() => console.log('third'), 1);
  busyWait(3);
