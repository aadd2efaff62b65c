# Written by `loopdiff bless`.
program: b80a3dea577b
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - exit
    seen: node10, node20
