# Written by `loopdiff bless`.
program: 98c7acb91b89
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - 1 ms
    - 40 ms
    - 80 ms
    seen: node10, node20, chrome
