# Written by `loopdiff bless`.
program: e58785ed64c8
expect:
- runtimes: chrome
  outputs:
  - lines:
    - 'Uncaught Error: planned'
    - then
    - timer
    seen: chrome
