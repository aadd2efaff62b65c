title: Is await the same as then()?
source: 事件循环Event Loop, await 等到之后，做了一件什么事情
about: >-
  If the two forms were equal, they would resume in the order of their calls. Node 10 takes three
  jobs for the await and one for the then().
hosts: [node, browser]
code: |
  async function work() {}
  async function awaitForm() {
    console.log('await form starts');
    await work();
    console.log('await form resumes');
  }
  async function thenForm() {
    console.log('then form starts');
    Promise.resolve(work()).then(() => console.log('then form resumes'));
  }

  awaitForm();
  thenForm();
claims:
  - says: Awaiting a call is the same as passing it to Promise.resolve and chaining the rest with then()
    prints: [await form starts, then form starts, await form resumes, then form resumes]
    holds: {node10: never, node20: always, chrome: always}
