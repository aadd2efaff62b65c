title: An uncaught error in a timer
about: >-
  Node exits with code 1 and drops everything that is queued. A browser reports the error and goes
  on.
hosts: [node, browser]
code: |
  setTimeout(() => {
    console.log('first timer');
    Promise.resolve().then(() => console.log('then'));
    throw new Error('planned');
  }, 0);
  setTimeout(() => console.log('second timer'), 0);
