title: A delayed task keeps its priority once it is due
hosts: [browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  scheduler.postTask(() => console.log('user-blocking, 5 ms'), {
    priority: 'user-blocking',
    delay: 5,
  });
  setTimeout(() => console.log('timer, 1 ms'), 1);
  setTimeout(() => console.log('timer, 0 ms'), 0);
  busyWait(10);
