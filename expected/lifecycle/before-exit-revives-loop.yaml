# Written by `loopdiff bless`.
program: 9a07583183c2
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - beforeExit 1
    - tick
    - timer
    - beforeExit 2
    - tick
    - exit 0
    seen: node10, node20
