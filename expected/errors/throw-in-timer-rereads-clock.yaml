# Written by `loopdiff bless`.
program: e88543c0902f
expect:
- runtimes: node10
  outputs:
  - lines:
    - handler
    - second timer
    - tick
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - handler
    - tick
    - second timer
    seen: node20
