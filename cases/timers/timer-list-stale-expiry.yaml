title: A timer list keeps its place when its first timer is cleared
about: >-
  Node still orders the 30 ms list by the cleared timer's deadline.
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  const cleared = setTimeout(() => console.log('cleared'), 30);
  setTimeout(() => console.log('40 ms'), 40);
  busyWait(20);
  setTimeout(() => console.log('30 ms, set 20 ms later'), 30);
  clearTimeout(cleared);
  busyWait(40);
