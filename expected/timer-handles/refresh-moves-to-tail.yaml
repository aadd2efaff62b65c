# Written by `loopdiff bless`.
program: 02e10c9ad625
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - set second
    - set first
    seen: node10, node20
