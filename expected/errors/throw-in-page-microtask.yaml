# Written by `loopdiff bless`.
program: fba811817112
expect:
- runtimes: chrome
  outputs:
  - lines:
    - 'Uncaught Error: planned'
    - second microtask
    seen: chrome
