# Written by `loopdiff bless`.
program: 25dabface04f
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
    - tick
    - then
    - microtask
    seen: node20
