# Written by `loopdiff bless`.
program: 5412fa9bdc13
expect:
- runtimes: node10
  outputs:
  - lines:
    - first immediate
    - second immediate
    - third immediate
    - handler
    - later tick
    - then
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - first immediate
    - handler
    - second immediate
    - later tick
    - then
    - third immediate
    seen: node20
