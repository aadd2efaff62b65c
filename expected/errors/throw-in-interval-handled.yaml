# Written by `loopdiff bless`.
program: 12efe1dd6a65
expect:
- runtimes: node10
  outputs:
  - lines:
    - run 1
    - handler
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - run 1
    - handler
    - run 2
    seen: node20
