# Written by `loopdiff bless`.
program: a9044c091870
expect:
- runtimes: node10
  outputs:
  - lines:
    - start
    - caught
    - 'Warning: PromiseRejectionHandledWarning'
    - 1.9 ms
    seen: node10
  - lines:
    - start
    - 1.9 ms
    - caught
    - 'Warning: PromiseRejectionHandledWarning'
    seen: node10
  - lines:
    - start
    - caught
    - 1.9 ms
    - 'Warning: PromiseRejectionHandledWarning'
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - start
    - 1.9 ms
    - caught
    - 'Warning: PromiseRejectionHandledWarning'
    seen: node20
