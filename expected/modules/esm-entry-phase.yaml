# Written by `loopdiff bless`.
program: 58179a0a118c
expect:
- runtimes: node10
  outputs:
  - lines:
    - timer
    - immediate
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - immediate
    - timer
    seen: node20
