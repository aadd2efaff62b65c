# Written by `loopdiff bless`.
program: 2642a105bca0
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
    - second listener
    - handler
    seen: node20
