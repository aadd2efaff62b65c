# Written by `loopdiff bless`.
program: 7e24c81bddc3
expect:
- runtimes: chrome
  outputs:
  - lines:
    - first callback
    - second callback
    - timer
    seen: chrome
