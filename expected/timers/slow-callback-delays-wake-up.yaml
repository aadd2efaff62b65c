# Written by `loopdiff bless`.
program: 11fee4c292d2
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - start
    - first timer
    - immediate
    - second timer
    seen: node10, node20
