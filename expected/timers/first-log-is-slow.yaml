# Written by `loopdiff bless`.
program: c779ebff61d6
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - first line
    - 0 ms
    - 5 ms
    seen: node10, node20
  - lines:
    - first line
    - 5 ms
    - 0 ms
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - first line
    - 0 ms
    - 5 ms
    seen: chrome
