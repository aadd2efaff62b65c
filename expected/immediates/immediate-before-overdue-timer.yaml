# Written by `loopdiff bless`.
program: 19722242c85a
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - immediate
    - overdue timer
    seen: node10, node20
