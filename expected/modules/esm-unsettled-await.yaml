# Written by `loopdiff bless`.
program: 03569c54c2f9
expect:
- runtimes: node10
  outputs:
  - lines:
    - Uncaught SyntaxError
    exit: 1
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - before
    exit: 13
    seen: node20
- runtimes: chrome
  outputs:
  - lines:
    - before
    seen: chrome
