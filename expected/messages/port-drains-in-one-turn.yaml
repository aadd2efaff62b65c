# Written by `loopdiff bless`.
program: 8af5724b8d40
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'Uncaught ReferenceError: MessageChannel is not defined'
    exit: 1
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - message 1
    - message 2
    - timer
    seen: node20
- runtimes: chrome
  outputs:
  - lines:
    - message 1
    - timer
    - message 2
    seen: chrome
