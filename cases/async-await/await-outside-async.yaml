title: await in a plain function is a syntax error
source: 事件循环Event Loop, async 做一件什么事情
about: >-
  Nothing runs, not even the first line. Only the top level of a module may await outside an async
  function, as top-level-await shows.
hosts: [node, browser]
syntax-error: true
code: |
  console.log('script starts');

  function plain() {
    await Promise.resolve();
  }
claims:
  - says: await outside an async function is an error
    prints: [Uncaught SyntaxError]
    holds: {node10: always, node20: always, chrome: always}
