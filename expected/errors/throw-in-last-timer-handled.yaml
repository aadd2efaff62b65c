# Written by `loopdiff bless`.
program: 2c347a0c0e82
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - 1 ms
    - handler
    - tick
    - then
    - 2 ms
    - immediate
    seen: node10, node20
