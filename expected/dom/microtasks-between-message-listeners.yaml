# Written by `loopdiff bless`.
program: b4981c80bc5a
expect:
- runtimes: chrome
  outputs:
  - lines:
    - listener 1
    - then 1
    - listener 2
    - then 2
    seen: chrome
