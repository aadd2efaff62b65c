# Written by `loopdiff bless`.
program: bc581dcd80a2
expect:
- runtimes: node10
  outputs:
  - lines:
    - start
    - interval 1
    - handler
    - interval 2
    - second tick
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - start
    - interval 1
    - handler
    - second tick
    - interval 2
    seen: node20
