title: A rejection that nobody handles
about: >-
  Node 14 and earlier warn, Node 15 and later exit with code 1, and a browser reports it and goes
  on.
hosts: [node, browser]
code: |
  Promise.reject(new Error('planned'));
  Promise.resolve().then(() => console.log('then'));
  setTimeout(() => console.log('still alive'), 50);
