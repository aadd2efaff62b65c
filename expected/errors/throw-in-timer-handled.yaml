# Written by `loopdiff bless`.
program: 13d5d68f7f18
expect:
- runtimes: node10
  outputs:
  - lines:
    - first timer
    - handler
    - second timer
    - third timer
    - tick
    - then
    - immediate
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - first timer
    - handler
    - second timer
    - tick
    - then
    - third timer
    - immediate
    seen: node20
