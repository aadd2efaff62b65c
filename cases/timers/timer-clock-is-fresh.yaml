title: A timer counts from its call, not from the start of the script
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => console.log('20 ms, set first'), 20);
  busyWait(30);
  setTimeout(() => console.log('1 ms, set 30 ms later'), 1);
