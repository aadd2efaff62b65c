title: dispatchEvent calls its listeners before it returns
about: >-
  Node has a global EventTarget from version 15.
hosts: [node, browser]
code: |
  const target = new EventTarget();

  target.addEventListener('ping', () => {
    console.log('first listener');
    Promise.resolve().then(() => console.log('then'));
  });
  target.addEventListener('ping', () => console.log('second listener'));

  target.dispatchEvent(new Event('ping'));
  console.log('dispatchEvent returned');
