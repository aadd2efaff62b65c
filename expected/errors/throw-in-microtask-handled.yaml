# Written by `loopdiff bless`.
program: 9209ef9a1cf8
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'Uncaught ReferenceError: queueMicrotask is not defined'
    exit: 1
    seen: node10
- runtimes: node20
  outputs:
  - lines:
    - handler
    - second microtask
    - immediate
    seen: node20
