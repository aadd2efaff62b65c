# Written by `loopdiff bless`.
program: f923a7cb4ace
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
    - job 1
    - job 2
    - job 3
    - 'Uncaught Error: planned'
    exit: 1
    seen: node20
