# Written by `loopdiff bless`.
program: c790cdc120fd
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'the other side: true'
    - 'the side that ended first: true'
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - 'the other side: false'
    - 'the side that ended first: false'
    seen: node20
