# Written by `loopdiff bless`.
program: 02772142c788
expect:
- runtimes: chrome
  outputs:
  - lines:
    - message 1
    - timer
    - message 2
    seen: chrome
