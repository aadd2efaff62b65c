# Written by `loopdiff bless`.
program: 0ab9ad989fbc
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'setTimeout: function'
    - 'queueMicrotask: undefined'
    - 'MessageChannel: undefined'
    - 'fetch: undefined'
    - 'XMLHttpRequest: undefined'
    - 'MutationObserver: undefined'
    - 'requestAnimationFrame: undefined'
    - 'requestIdleCallback: undefined'
    seen: node10
- runtimes: node20
  from: samples
  outputs:
  - lines:
    - 'setTimeout: function'
    - 'queueMicrotask: function'
    - 'MessageChannel: function'
    - 'fetch: function'
    - 'XMLHttpRequest: undefined'
    - 'MutationObserver: undefined'
    - 'requestAnimationFrame: undefined'
    - 'requestIdleCallback: undefined'
    seen: node20
- runtimes: chrome
  from: samples
  outputs:
  - lines:
    - 'setTimeout: function'
    - 'queueMicrotask: function'
    - 'MessageChannel: function'
    - 'fetch: function'
    - 'XMLHttpRequest: function'
    - 'MutationObserver: function'
    - 'requestAnimationFrame: function'
    - 'requestIdleCallback: function'
    seen: chrome
