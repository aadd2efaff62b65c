# Written by `loopdiff bless`.
program: 9ba18aa09607
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'Uncaught (in promise) Error: first'
    - 'Uncaught (in promise) Error: second'
    - still alive
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - 'unhandledRejection: first'
    - 'unhandledRejection: second'
    - still alive
    seen: node20
