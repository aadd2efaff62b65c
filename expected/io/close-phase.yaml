# Written by `loopdiff bless`.
program: 18961d4661c6
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - immediate
    - close 1
    - tick 1
    - close 0
    - tick 0
    - next immediate
    seen: node10, node20
