title: A listener that throws stops neither the next listener nor the dispatcher
hosts: [browser]
code: |
  const target = new EventTarget();

  target.addEventListener('ping', () => {
    throw new Error('planned');
  });
  target.addEventListener('ping', () => console.log('second listener'));

  target.dispatchEvent(new Event('ping'));
  console.log('dispatchEvent returned');
