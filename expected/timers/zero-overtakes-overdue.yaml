# Written by `loopdiff bless`.
program: 93c5c699a053
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - overdue
    - 0 ms
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - 0 ms
    - overdue
    seen: chrome
