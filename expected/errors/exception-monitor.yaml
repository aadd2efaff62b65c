# Written by `loopdiff bless`.
program: dc342cf25c6c
expect:
- runtimes: node10
  outputs:
  - lines:
    - handler
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - monitor
    - handler
    seen: node20
