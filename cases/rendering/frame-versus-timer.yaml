title: A frame races a 0 ms timer
hosts: [browser]
code: |
  requestAnimationFrame(() => console.log('frame'));
  setTimeout(() => console.log('timer'), 0);
