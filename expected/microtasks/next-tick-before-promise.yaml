# Written by `loopdiff bless`.
program: 6583fecdb4c2
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - tick
    - then
    - timer
    seen: node10, node20
