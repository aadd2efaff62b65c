# Written by `loopdiff bless`.
program: fcba1e69d7d3
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - immediate
    - timer
    seen: node10, node20
  - lines:
    - timer
    - immediate
    seen: node10, node20
