# Written by `loopdiff bless`.
program: 60a846ac6a57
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
    - 'top level: undefined'
    - 'after await: admin'
    - 'caller: undefined'
    seen: node20
