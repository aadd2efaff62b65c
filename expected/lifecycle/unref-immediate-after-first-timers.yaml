# Written by `loopdiff bless`.
program: 7a62583786f1
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - timer
    - unreferenced immediate
    seen: node10, node20
