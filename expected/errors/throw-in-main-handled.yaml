# Written by `loopdiff bless`.
program: 2144b2df0992
expect:
- runtimes: node10
  outputs:
  - lines:
    - handler
    - timer
    - tick
    - then
    - immediate
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - handler
    - tick
    - then
    - timer
    - immediate
    seen: node20
