title: A MessageChannel message is a task
source: 事件循环Event Loop, 宏任务
about: >-
  Node has a global MessageChannel from version 15.
hosts: [node, browser]
code: |
  const { port1, port2 } = new MessageChannel();
  port2.onmessage = () => {
    console.log('message');
    port2.close();
  };

  port1.postMessage('ping');
  Promise.resolve()
    .then(() => console.log('then 1'))
    .then(() => console.log('then 2'));
  console.log('script ends');
claims:
  - says: A port's message arrives after the microtasks, even those queued later
    about: [chrome]
    prints: [script ends, then 1, then 2, message]
    holds: {node10: never, node20: always, chrome: always}
