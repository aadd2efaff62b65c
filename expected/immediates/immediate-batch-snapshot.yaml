# Written by `loopdiff bless`.
program: 8d8624ca06ff
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - first immediate
    - second immediate
    - timer
    - nested immediate
    seen: node10, node20
