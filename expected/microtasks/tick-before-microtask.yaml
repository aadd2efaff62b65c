# Written by `loopdiff bless`.
program: 9dc97ad05a97
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - tick
    - nested tick
    - then
    - nested then
    - tick from then
    seen: node10, node20
