title: A real click is a task, with microtasks between its listeners
source: 事件循环Event Loop, 宏任务; JS 事件循环(Event Loop), 宏任务和微任务
about: >-
  No script is on the stack under real input, so a microtask checkpoint follows each listener.
  Compare scripted-click-holds-microtasks.
hosts: [browser]
click: true
code: |
  const button = document.body.appendChild(document.createElement('button'));
  button.textContent = 'Click';

  for (const number of [1, 2]) {
    button.addEventListener('click', () => {
      console.log('listener ' + number);
      Promise.resolve().then(() => console.log('then ' + number));
    });
  }
  console.log('script ends');
claims:
  - says: User input arrives as a task of its own
    prints: [script ends, listener 1, then 1, listener 2, then 2]
    holds: {chrome: always}
