# Written by `loopdiff bless`.
program: a6ad79272d30
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - fired
    - refreshing
    - fired
    seen: node10, node20
