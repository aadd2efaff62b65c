# Written by `loopdiff bless`.
program: c8ed4a3a7510
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'pending: timer absent, immediate absent'
    - 'finished: timer absent, immediate absent'
    - 'has a numeric id: false'
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - 'pending: timer true, immediate true'
    - 'finished: timer true, immediate false'
    - 'has a numeric id: true'
    seen: node20
