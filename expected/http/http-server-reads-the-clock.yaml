# Written by `loopdiff bless`.
program: abf080521861
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - start
    - timer
    - third immediate
    seen: node10, node20
