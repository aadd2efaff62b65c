# Written by `loopdiff bless`.
program: e04afe7a5502
expect:
- runtimes: chrome
  outputs:
  - lines:
    - overdue 1
    - overdue 2
    - overdue 3
    - overdue 4
    - overdue 5
    - overdue 6
    - 0 ms
    seen: chrome
  - lines:
    - overdue 1
    - overdue 2
    - overdue 3
    - overdue 4
    - 0 ms
    - overdue 5
    - overdue 6
  - lines:
    - overdue 1
    - overdue 2
    - overdue 3
    - 0 ms
    - overdue 4
    - overdue 5
    - overdue 6
  - lines:
    - overdue 1
    - overdue 2
    - overdue 3
    - overdue 4
    - overdue 5
    - 0 ms
    - overdue 6
