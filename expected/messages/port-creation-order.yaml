# Written by `loopdiff bless`.
program: f43be6a7071a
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
    - older 1
    - older 2
    - newer 1
    - newer 2
    seen: node20
- runtimes: chrome
  outputs:
  - lines:
    - newer 1
    - older 1
    - newer 2
    - older 2
    seen: chrome
