# Written by `loopdiff bless`.
program: 68369ddecdfe
expect:
- runtimes: chrome
  outputs:
  - lines:
    - message 1
    - then 1
    - timer A
    - timer B
    - timer from message 1
    - message 2
    - then 2
    - message 3
    - then 3
    - timer from message 2
    - timer from message 3
    seen: chrome
