# Written by `loopdiff bless`.
program: dda273530e91
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'Uncaught Error: Cannot find module ''worker_threads'''
    exit: 1
    seen: node10
- runtimes: node20
  from: calm
  outputs:
  - lines:
    - starting worker
    - 'worker: load'
    - 'worker: compute'
    - 'worker: save'
    - worker exited 0
    seen: node20
