# Written by `loopdiff bless`.
program: 1bd8429cb552
expect:
- runtimes: node10
  outputs:
  - lines:
    - first
    - third
    - then
    - unreferenced
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - first
    - then
    - unreferenced
    - third
    seen: node20
