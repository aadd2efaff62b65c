title: Delays that are not ordinary numbers
about: >-
  A numeric string is a number. Node turns all the others into 1 ms, and Chrome into 0.
hosts: [node, browser]
code: |
  setTimeout(() => console.log('the string 50'), '50');
  setTimeout(() => console.log('one'), 1);
  setTimeout(() => console.log('a fraction of one'), 0.9);
  setTimeout(() => console.log('null'), null);
  setTimeout(() => console.log('no delay'));
