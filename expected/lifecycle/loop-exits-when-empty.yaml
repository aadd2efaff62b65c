# Written by `loopdiff bless`.
program: c4925ba6fe86
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - script ends
    - timer
    - stat
    - exit 0
    seen: node10, node20
