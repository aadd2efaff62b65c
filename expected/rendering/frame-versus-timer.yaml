# Written by `loopdiff bless`.
program: 2177a5c5ffdc
expect:
- runtimes: chrome
  outputs:
  - lines:
    - timer
    - frame
    seen: chrome
  - lines:
    - frame
    - timer
    seen: chrome
