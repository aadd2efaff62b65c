title: The order of task priorities
hosts: [browser]
code: |
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
  setTimeout(() => console.log('timer'), 0);
  scheduler.postTask(() => console.log('user-visible'));
  scheduler.yield().then(() => console.log('continuation'));
  scheduler.postTask(() => console.log('user-blocking'), { priority: 'user-blocking' });
