title: A top-level await that never settles
about: >-
  Node exits with code 13, and from version 22 says why. A page just stays as it is.
hosts: [node, browser]
module: true
code: |
  console.log('before');
  await new Promise(() => {});
  console.log('after');
