# Written by `loopdiff bless`.
program: 8e6b2320d133
expect:
- runtimes: node10
  outputs:
  - lines:
    - run 1
    - timer
    - run 2
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - run 1
    - run 2
    - timer
    seen: node20, chrome
