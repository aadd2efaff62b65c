# Written by `loopdiff bless`.
program: 1d35159b2492
expect:
- runtimes: node10
  outputs:
  - lines:
    - 'Uncaught ReferenceError: EventTarget is not defined'
    exit: 1
    seen: node10
- runtimes: node20, chrome
  outputs:
  - lines:
    - first listener
    - second listener
    - dispatchEvent returned
    - then
    seen: node20, chrome
