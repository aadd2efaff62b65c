# Written by `loopdiff bless`.
program: 7ad0aaf5b390
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - run 1
    - timer
    - run 2
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - run 1
    - run 2
    - timer
    seen: chrome
