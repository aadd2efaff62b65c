# Written by `loopdiff bless`.
program: d229e55dd7a0
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - 30 ms, set 20 ms later
    - 40 ms
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - 40 ms
    - 30 ms, set 20 ms later
    seen: chrome
