# Written by `loopdiff bless`.
program: 44538a5b9478
expect:
- runtimes: chrome
  outputs:
  - lines:
    - script ends
    - listener 1
    - then 1
    - listener 2
    - then 2
    seen: chrome
