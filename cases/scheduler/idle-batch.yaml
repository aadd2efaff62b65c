title: Idle callbacks run one per task
about: >-
  A timer that one of them sets goes ahead of the next.
hosts: [browser]
code: |
  requestIdleCallback(() => {
    console.log('first idle');
    Promise.resolve().then(() => console.log('then'));
    setTimeout(() => console.log('timer'), 0);
    requestIdleCallback(() => console.log('nested idle'));
  });
  requestIdleCallback(() => console.log('second idle'));
