# Written by `loopdiff bless`.
program: fa21e3435e5b
expect:
- runtimes: chrome
  outputs:
  - lines:
    - unhandled
    - timer from the second listener
    seen: chrome
