title: await evaluates its operand, then returns to the caller
source: 事件循环Event Loop, await 在等什么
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

  outer();
  console.log('caller goes on');
claims:
  - says: The awaited call runs at once, and the rest of the function runs after the caller's code
    prints: [outer starts, inner runs, caller goes on, outer resumes]
    holds: {node10: always, node20: always, chrome: always}
