# Written by `loopdiff bless`.
program: 48144d3b6765
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - immediate
    - timer
    seen: node10, node20
