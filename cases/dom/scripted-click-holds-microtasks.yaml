title: No microtask runs between the listeners of a scripted click
about: >-
  The script that called click() is still on the stack. Compare real-click-is-task.
hosts: [browser]
code: |
  const button = document.createElement('button');

  for (const number of [1, 2]) {
    button.addEventListener('click', () => {
      console.log('listener ' + number);
      Promise.resolve().then(() => console.log('then ' + number));
    });
  }

  button.click();
  console.log('click() returned');
