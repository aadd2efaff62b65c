title: Which of a browser's asynchronous APIs exist
source: JS 事件循环(Event Loop), NodeJS 中的异步方法
hosts: [node, browser]
code: |
  console.log('setTimeout: ' + typeof setTimeout);
  console.log('queueMicrotask: ' + typeof queueMicrotask);
  console.log('MessageChannel: ' + typeof MessageChannel);
  console.log('fetch: ' + typeof fetch);
  console.log('XMLHttpRequest: ' + typeof XMLHttpRequest);
  console.log('MutationObserver: ' + typeof MutationObserver);
  console.log('requestAnimationFrame: ' + typeof requestAnimationFrame);
  console.log('requestIdleCallback: ' + typeof requestIdleCallback);
claims:
  - says: Node has every asynchronous API that a browser has
    about: [node10, node20]
    prints:
      - 'setTimeout: function'
      - 'queueMicrotask: function'
      - 'MessageChannel: function'
      - 'fetch: function'
      - 'XMLHttpRequest: function'
      - 'MutationObserver: function'
      - 'requestAnimationFrame: function'
      - 'requestIdleCallback: function'
    holds: {node10: never, node20: never, chrome: always}
