# Written by `loopdiff bless`.
program: 67f3ec013ed8
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - handler
    - timer
    - microtask
    seen: node10, node20
