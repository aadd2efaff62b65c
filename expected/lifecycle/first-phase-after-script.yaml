# Written by `loopdiff bless`.
program: 693ac8aea0c6
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - timer
    - stat
    - immediate
    seen: node10, node20
