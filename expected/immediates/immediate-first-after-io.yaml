# Written by `loopdiff bless`.
program: 317ece3fee87
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - read
    - immediate
    - timer
    seen: node10, node20
