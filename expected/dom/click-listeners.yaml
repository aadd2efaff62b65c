# Written by `loopdiff bless`.
program: 51feb4954567
expect:
- runtimes: chrome
  outputs:
  - lines:
    - onclick
    - listener
    - click() returned
    seen: chrome
