# Written by `loopdiff bless`.
program: 0386228c4e2a
expect:
- runtimes: chrome
  outputs:
  - lines:
    - frame
    - timer
    seen: chrome
