# Written by `loopdiff bless`.
program: a7ffbfc41008
expect:
- runtimes: node10
  from: explored
  outputs:
  - lines:
    - 'Uncaught TypeError: AsyncLocalStorage is not a constructor'
    exit: 1
    seen: node10
- runtimes: node20
  from: explored
  outputs:
  - lines:
    - 'listener: other'
    - 'timer: request'
    seen: node20
