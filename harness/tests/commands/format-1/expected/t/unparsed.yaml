# Written by `loopdiff bless`.
program: ba1cc40e6b8a
expect:
- runtimes: node10, node20
  outputs:
  - lines:
    - Uncaught SyntaxError
    exit: 1
    seen: node10, node20
- runtimes: chrome
  outputs:
  - lines:
    - Uncaught SyntaxError
    seen: chrome
