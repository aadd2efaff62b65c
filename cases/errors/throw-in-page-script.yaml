title: Microtasks still run after a script throws
hosts: [browser]
code: |
  Promise.resolve().then(() => console.log('then'));
  setTimeout(() => console.log('timer'), 0);
  throw new Error('planned');
