# Written by `loopdiff bless`.
program: 581e3854a5ba
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'Uncaught ReferenceError: MessageChannel is not defined'
    exit: 1
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - script ends
    - then 1
    - then 2
    - message
    seen: node20, chrome
