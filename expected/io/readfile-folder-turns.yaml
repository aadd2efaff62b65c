# Written by `loopdiff bless`.
program: 8160cf84efab
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - EISDIR after 4
    seen: node10, node20
