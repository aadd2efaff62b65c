title: A frame does not wait for a long timer
hosts: [browser]
code: |
  setTimeout(() => console.log('timer'), 300);
  requestAnimationFrame(() => console.log('frame'));
