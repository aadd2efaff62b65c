# Written by `loopdiff bless`.
program: 47eb3750104f
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - first timer
    - 'Uncaught Error: planned'
    exit: 1
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - first timer
    - 'Uncaught Error: planned'
    - then
    - second timer
    seen: chrome
