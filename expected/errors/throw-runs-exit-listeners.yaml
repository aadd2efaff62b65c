# Written by `loopdiff bless`.
program: e5b9d9f18a13
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - exit 1
    - 'Uncaught Error: planned'
    exit: 1
    seen: node10, node20
