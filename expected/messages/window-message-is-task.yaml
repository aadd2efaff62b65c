# Written by `loopdiff bless`.
program: fd55088c8594
expect:
- runtimes: chrome
  outputs:
  - lines:
    - script ends
    - then 1
    - then 2
    - message
    seen: chrome
