title: The interview quiz of await against then()
source: 浏览器事件循环 Node事件循环详解, 练习题 (头条)
about: >-
  Node 10 takes three jobs to await a promise, so the then() overtakes the code after the await.
hosts: [node, browser]
code: |
  async function inner() {
    console.log('inner runs');
  }
  async function outer() {
    console.log('outer starts');
    await inner();
    console.log('outer resumes');
  }

  console.log('script starts');
  setTimeout(() => console.log('timer'), 0);
  outer();
  new Promise((resolve) => {
    console.log('executor');
    resolve();
  }).then(() => console.log('then'));
  console.log('script ends');
claims:
  - says: The code after await runs before the later then()
    prints:
      - script starts
      - outer starts
      - inner runs
      - executor
      - script ends
      - outer resumes
      - then
      - timer
    holds: {node10: never, node20: always, chrome: always}
