# Written by `loopdiff bless`.
program: fd5a150c920b
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - start
    - run 1
    - timer
    - run 2
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - start
    - run 1
    - run 2
    - timer
    seen: chrome
