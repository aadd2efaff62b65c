# Written by `loopdiff bless`.
program: 21495b804aa8
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - stat
    - immediate
    seen: node10, node20
