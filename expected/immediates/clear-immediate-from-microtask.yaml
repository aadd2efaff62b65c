# Written by `loopdiff bless`.
program: 1853f3369539
expect:
- runtimes: node10
  outputs:
  - lines:
    - first
    - second
    - third
    - fourth
    - clearing
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - first
    - clearing
    - fourth
    seen: node20
