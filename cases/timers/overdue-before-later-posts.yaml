title: An overdue timer precedes what the next task posts
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => {
    console.log('0 ms');
    setTimeout(() => console.log('nested 0 ms'), 0);
  }, 0);
  setTimeout(() => console.log('overdue'), 1);
  busyWait(10);
