# Written by `loopdiff bless`.
program: e74043e5d6f9
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - 'turns: 3'
    seen: node10, node20
