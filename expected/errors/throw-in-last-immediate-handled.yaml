# Written by `loopdiff bless`.
program: 1069c71874ed
expect:
- runtimes: node10
  outputs:
  - lines:
    - immediate
    - handler
    - timer
    - tick
    - nested immediate
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - immediate
    - handler
    - nested immediate
    - tick
    - timer
    seen: node20
