title: One microtask serves all mutation observers
about: >-
  The first mutation queues it. The observers run in the order of their creation, with no
  microtask between them.
hosts: [browser]
code: |
  const left = document.createElement('div');
  const right = document.createElement('div');

  new MutationObserver((records) => {
    console.log('older observer, records: ' + records.length);
    Promise.resolve().then(() => console.log('then from the observer'));
  }).observe(left, { attributes: true });
  new MutationObserver((records) => {
    console.log('newer observer, records: ' + records.length);
  }).observe(right, { attributes: true });

  Promise.resolve().then(() => console.log('then before the mutations'));
  right.id = 'a';
  Promise.resolve().then(() => console.log('then between the mutations'));
  left.id = 'a';
  left.id = 'b';
