# Written by `loopdiff bless`.
program: 40d59f34e7fd
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - earlier tick
    - closed
    - later tick
    - then
    - immediate
    seen: node10, node20
