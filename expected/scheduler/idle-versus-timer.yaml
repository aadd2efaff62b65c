# Written by `loopdiff bless`.
program: 387ed8b84b50
expect:
- runtimes: chrome
  outputs:
  - lines:
    - timer
    - idle
    seen: chrome
  - lines:
    - idle
    - timer
    seen: chrome
