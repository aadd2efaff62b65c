title: A timer with a promise inside, and an awaited promise
source: JS 事件循环(Event Loop), 总结
about: >-
  The article leaves this one as an exercise. The claim is the answer that its rules give.
hosts: [node, browser]
code: |
  setTimeout(() => {
    console.log('timer starts');
    new Promise((resolve) => {
      console.log('timer executor');
      resolve();
    }).then(() => console.log('timer then'));
    console.log('timer ends');
  }, 0);

  function ready() {
    return new Promise((resolve) => {
      console.log('awaited executor');
      resolve();
    });
  }

  async function task() {
    console.log('task starts');
    await ready();
    console.log('task resumes');
  }

  task();
  console.log('script ends');
claims:
  - says: The script runs first, then the code after await, then the timer and its reaction
    prints:
      - task starts
      - awaited executor
      - script ends
      - task resumes
      - timer starts
      - timer executor
      - timer ends
      - timer then
    holds: {node10: always, node20: always, chrome: always}
