# Written by `loopdiff bless`.
program: 9296a6628548
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'Uncaught Error: Cannot find module ''node:test'''
    exit: 1
    seen: node10
- runtimes: node20
  from: explored
  outputs:
  - lines:
    - attempt 1
    - clock advanced by 40
    - 'Warning: ExperimentalWarning'
    - attempt 2
    seen: node20
