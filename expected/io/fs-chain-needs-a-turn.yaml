# Written by `loopdiff bless`.
program: d4b6f47786c4
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - first stat
    - immediate
    - second stat
    seen: node10, node20
