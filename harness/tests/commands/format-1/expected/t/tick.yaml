# Written by `loopdiff bless`.
program: 6e1639c8a0a6
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - tick
    - then
    seen: node10, node20
