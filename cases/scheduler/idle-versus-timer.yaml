title: An idle callback races a timer that is not yet due
hosts: [browser]
code: |
  requestIdleCallback(() => console.log('idle'));
  setTimeout(() => console.log('timer'), 5);
