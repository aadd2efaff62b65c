# Written by `loopdiff bless`.
program: 3973dbe99a6e
expect:
- runtimes: node10
  outputs:
  - lines:
    - fired
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - ERR_INVALID_ARG_TYPE
    seen: node20
