# Written by `loopdiff bless`.
program: 533f61a8a8b1
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'Uncaught Error: Cannot find module ''worker_threads'''
    exit: 1
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - first
    - handler
    - immediate
    - second
    seen: node20
