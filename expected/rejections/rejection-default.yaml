# Written by `loopdiff bless`.
program: 11e4db95678e
expect:
- runtimes: node10, chrome
  outputs:
  - lines:
    - then
    - 'Uncaught (in promise) Error: planned'
    - still alive
    seen: node10, chrome
- runtimes: node20
  outputs:
  - lines:
    - then
    - 'Uncaught (in promise) Error: planned'
    exit: 1
    seen: node20
