# Written by `loopdiff bless`.
program: 766273332cc9
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'Uncaught Error: planned'
    exit: 1
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - then
    - 'Uncaught Error: planned'
    exit: 1
    seen: node20
