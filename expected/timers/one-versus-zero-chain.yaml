# Written by `loopdiff bless`.
program: ea9f2e650d4a
expect:
- runtimes: chrome
  outputs:
  - lines:
    - first link
    - 1 ms
    - second link
    seen: chrome
  - lines:
    - first link
    - second link
    - 1 ms
    seen: chrome
