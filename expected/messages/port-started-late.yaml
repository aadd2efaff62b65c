# Written by `loopdiff bless`.
program: f2471ca30211
expect:
- runtimes: chrome
  outputs:
  - lines:
    - timer set before the start
    - message
    - timer set after the start
    seen: chrome
