# Written by `loopdiff bless`.
program: df685bc35225
expect:
- runtimes: chrome
  outputs:
  - lines:
    - 'Uncaught Error: planned'
    - second listener
    - dispatchEvent returned
    seen: chrome
