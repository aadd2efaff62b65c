title: The error event fires before the thrower's microtasks
hosts: [browser]
code: |
  window.onerror = () => {
    console.log('error event');
    Promise.resolve().then(() => console.log('then from the handler'));
    return true;
  };

  setTimeout(() => {
    console.log('first timer');
    Promise.resolve().then(() => console.log('then from the timer'));
    throw new Error('planned');
  }, 0);
  setTimeout(() => console.log('second timer'), 0);
