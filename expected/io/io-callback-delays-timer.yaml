# Written by `loopdiff bless`.
program: 1ab61214710e
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - 'read callback ran first: true'
    - 'timer was late: true'
    seen: node10, node20
