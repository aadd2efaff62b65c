title: An async function returns a promise
source: 事件循环Event Loop, async 做一件什么事情
about: >-
  Calling an async function gives a promise. The article logs the two functions without calling
  them, so its example does not print what it says.
hosts: [node, browser]
code: |
  async function wrapped() {
    return 'text';
  }
  function plain() {
    return 'text';
  }
  const kind = (value) => (value instanceof Promise ? 'promise' : typeof value);

  console.log('async function: ' + kind(wrapped));
  console.log('plain function: ' + kind(plain));
  console.log('async call: ' + kind(wrapped()));
  console.log('plain call: ' + kind(plain()));
claims:
  - says: Logging the two functions shows a promise and a string
    prints:
      - 'async function: promise'
      - 'plain function: string'
      - 'async call: promise'
      - 'plain call: string'
    holds: {node10: never, node20: never, chrome: never}
  - says: An async function wraps its result in a promise, and a plain function does not
    prints:
      - 'async function: function'
      - 'plain function: function'
      - 'async call: promise'
      - 'plain call: string'
    holds: {node10: always, node20: always, chrome: always}
