title: A 1 ms timer can land inside a chain of 0 ms timers
hosts: [browser]
code: |
  setTimeout(() => console.log('1 ms'), 1);
  setTimeout(() => {
    console.log('first link');
    setTimeout(() => console.log('second link'), 0);
  }, 0);
