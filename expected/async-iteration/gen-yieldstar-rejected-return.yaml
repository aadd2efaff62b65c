# Written by `loopdiff bless`.
program: 37d2757f7e18
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - next
    - throw
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - next
    - next
    seen: chrome
