# Written by `loopdiff bless`.
program: d6353e6be13e
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - 'timer fired before the read ended: false'
    seen: node10, node20
  - lines:
    - 'timer fired before the read ended: true'
    seen: node10, node20
