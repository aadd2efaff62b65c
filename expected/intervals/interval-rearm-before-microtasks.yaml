# Written by `loopdiff bless`.
program: 53d7b5b28549
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - run 1
    - run 2
    - timer
    seen: node10, node20, chrome
