# Written by `loopdiff bless`.
program: 7e65cbd9e6e9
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
