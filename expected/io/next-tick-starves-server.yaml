# Written by `loopdiff bless`.
program: 79d475de2a80
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - computation done
    - request served
    seen: node10, node20
