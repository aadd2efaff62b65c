# Written by `loopdiff bless`.
program: 07fcd526cd7e
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - first exit
    - handler
    - second exit
    seen: node10, node20
