# Written by `loopdiff bless`.
program: 94116fe84e73
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - 20 ms, set first
    - 1 ms, set 30 ms later
    seen: node10, node20, chrome
