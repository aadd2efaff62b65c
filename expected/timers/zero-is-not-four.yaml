# Written by `loopdiff bless`.
program: 28f529e22416
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - 0 ms
    - 2 ms
    seen: node10, node20, chrome
