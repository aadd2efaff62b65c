# Written by `loopdiff bless`.
program: 57407b09c6f6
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
    - 1000 messages before the immediate
    seen: node20
