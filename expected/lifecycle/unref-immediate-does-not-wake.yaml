# Written by `loopdiff bless`.
program: 09c7317fdb51
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - immediate ran late
    - timer
    seen: node10, node20
