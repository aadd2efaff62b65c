# Written by `loopdiff bless`.
program: 65a2c6c95e23
expect:
- runtimes: node10
  outputs:
  - lines:
    - handler
    - immediate
    - tick
    - then
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - handler
    - tick
    - then
    - immediate
    seen: node20
