# Written by `loopdiff bless`.
program: 4a6ace956b38
expect:
- runtimes: chrome
  outputs:
  - lines:
    - first timer
    - port message
    - window message
    - posted task
    - second timer
    seen: chrome
