# Written by `loopdiff bless`.
program: cea5f10069c5
expect:
- runtimes: chrome
  outputs:
  - lines:
    - user-blocking
    - continuation
    - timer
    - user-visible
    - background
    seen: chrome
