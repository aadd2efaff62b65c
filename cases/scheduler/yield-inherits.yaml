title: yield inherits the priority of its task
about: >-
  A background continuation loses to a timer, and beats other background tasks.
hosts: [browser]
code: |
  const background = { priority: 'background' };

  scheduler.postTask(async () => {
    scheduler.postTask(() => console.log('background task'), background);
    setTimeout(() => console.log('timer'), 0);
    await scheduler.yield();
    console.log('continuation');
  }, background);
