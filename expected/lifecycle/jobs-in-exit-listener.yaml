# Written by `loopdiff bless`.
program: 8622ae3cd519
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - exit
    - then
    seen: node10, node20
