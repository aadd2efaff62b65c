# Written by `loopdiff bless`.
program: 8166c2f86feb
expect:
- runtimes: node10
  outputs:
  - lines:
    - unhandled first
    - handler
    - unhandled second
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - unhandled first
    - handler
    seen: node20
