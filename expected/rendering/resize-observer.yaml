# Written by `loopdiff bless`.
program: efa6719afa08
expect:
- runtimes: chrome
  outputs:
  - lines:
    - frame
    - first observer
    - then after first observer
    - second observer
    - then after second observer
    - timer
    seen: chrome
