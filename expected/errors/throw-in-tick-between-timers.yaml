# Written by `loopdiff bless`.
program: ddb5827be167
expect:
- runtimes: node10
  outputs:
  - lines:
    - first timer
    - second timer
    - third timer
    - handler
    - later tick
    - then
    - immediate
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - first timer
    - handler
    - second timer
    - later tick
    - then
    - third timer
    - immediate
    seen: node20
