# Written by `loopdiff bless`.
program: 5297298a0c65
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - 1 ms
    - 0 ms
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - 0 ms
    - 1 ms
    seen: chrome
