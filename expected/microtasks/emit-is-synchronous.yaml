# Written by `loopdiff bless`.
program: ad601a5fd6e8
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - listener 1
    - listener 2
    - emit returned
    - tick 1
    - tick 2
    seen: node10, node20
