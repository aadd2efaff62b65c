# Written by `loopdiff bless`.
program: 6f95d8d47415
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - run 1
    - run 2
    - timer
    seen: node10, node20, chrome
