# Written by `loopdiff bless`.
program: 8a4088ea4752
expect:
- runtimes: node10
  outputs:
  - lines:
    - immediate
    - tick
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - tick
    - immediate
    seen: node20
