# Written by `loopdiff bless`.
program: 315a2f2ae911
expect:
- runtimes: node10
  outputs:
  - lines:
    - handler
    - first immediate
    - second immediate
    - later tick
    - then
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - handler
    - later tick
    - then
    - first immediate
    - second immediate
    seen: node20
