# Written by `loopdiff bless`.
program: b40cecaf73c1
expect:
- runtimes: chrome
  outputs:
  - lines:
    - listener 1
    - listener 2
    - click() returned
    - then 1
    - then 2
    seen: chrome
