# Written by `loopdiff bless`.
program: b77599fd7727
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - first 10 ms
    - second 10 ms
    - 15 ms
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - first 10 ms
    - 15 ms
    - second 10 ms
    seen: chrome
