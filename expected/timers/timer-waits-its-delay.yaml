# Written by `loopdiff bless`.
program: 31022bac51bf
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - 'waited at least 10 ms: true'
    seen: node10, node20
  - lines:
    - 'waited at least 10 ms: false'
