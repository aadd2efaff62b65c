# Written by `loopdiff bless`.
program: ae66b6aeb1c9
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - 1 ms
    - 2 ms
    seen: node10, node20
  - lines:
    - 2 ms
    - 1 ms
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - 1 ms
    - 2 ms
    seen: chrome
