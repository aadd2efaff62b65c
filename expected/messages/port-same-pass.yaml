# Written by `loopdiff bless`.
program: 41ffb44a0b6f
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
    - 'older port: start'
    - 'newer port: question'
    - immediate
    - 'older port: answer'
    seen: node20
