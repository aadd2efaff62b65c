# Written by `loopdiff bless`.
program: 849a416b6bcb
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - both emitted
    - saw open
    seen: node10, node20
