# Written by `loopdiff bless`.
program: c20330bdf872
expect:
- runtimes: chrome
  outputs:
  - lines:
    - message 1
    - timer A
    - timer from message 1
    - message 2
    - timer B
    - timer from message 2
    - message 3
    - timer from message 3
    seen: chrome
