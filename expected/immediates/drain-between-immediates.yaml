# Written by `loopdiff bless`.
program: 0c7f6ea4508f
expect:
- runtimes: node10
  outputs:
  - lines:
    - first immediate
    - second immediate
    - tick
    - then
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - first immediate
    - tick
    - then
    - second immediate
    seen: node20
