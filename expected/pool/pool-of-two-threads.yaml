# Written by `loopdiff bless`.
program: d6a7e113ab69
expect:
- runtimes: node10, node20
  from: explored
  outputs:
  - lines:
    - a
    - b
    - c
    seen: node10, node20
  - lines:
    - a
    - c
    - b
  - lines:
    - b
    - a
    - c
  - lines:
    - b
    - c
    - a
