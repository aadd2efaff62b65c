# Written by `loopdiff bless`.
program: 12ade3f40ba3
expect:
- runtimes: chrome
  outputs:
  - lines:
    - task
    - then 1
    - then 2
    - then 3
    - result
    seen: chrome
