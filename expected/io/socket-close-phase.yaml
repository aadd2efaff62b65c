# Written by `loopdiff bless`.
program: e8828ed3af5a
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - tick
    - immediate
    - close
    - timer
    seen: node10, node20
