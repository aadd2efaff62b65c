# Written by `loopdiff bless`.
program: 023caf705701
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
    - timer
    - stat
    - message 1
    - tick 1
    - then 1
    - message 2
    - tick 2
    - then 2
    - immediate
    - close
    - next immediate
    seen: node20
