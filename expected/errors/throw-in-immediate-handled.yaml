# Written by `loopdiff bless`.
program: 9f19fe471c9c
expect:
- runtimes: node10
  outputs:
  - lines:
    - first immediate
    - handler
    - second immediate
    - third immediate
    - tick
    - then
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - first immediate
    - handler
    - second immediate
    - tick
    - then
    - third immediate
    seen: node20
