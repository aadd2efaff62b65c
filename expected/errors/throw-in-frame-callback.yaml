# Written by `loopdiff bless`.
program: c7323eb42fb2
expect:
- runtimes: chrome
  outputs:
  - lines:
    - 'Uncaught Error: planned'
    - microtask
    - next callback
    seen: chrome
