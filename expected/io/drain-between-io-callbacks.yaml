# Written by `loopdiff bless`.
program: 7e24c6ff026a
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - stat 1
    - tick 1
    - then 1
    - stat 2
    - tick 2
    - then 2
    seen: node10, node20
