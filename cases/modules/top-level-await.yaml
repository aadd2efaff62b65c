title: await at the top of an ES module
about: >-
  Node has it from version 14.
hosts: [node, browser]
module: true
code: |
  setTimeout(() => console.log('timer'), 0);
  Promise.resolve()
    .then(() => console.log('then 1'))
    .then(() => console.log('then 2'));

  await null;
  console.log('module resumes');
  Promise.resolve().then(() => console.log('then 3'));
