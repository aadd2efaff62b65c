# Written by `loopdiff bless`.
program: 0cf4353b6409
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - exit 3
    exit: 3
    seen: node10, node20
