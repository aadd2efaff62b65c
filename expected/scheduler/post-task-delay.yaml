# Written by `loopdiff bless`.
program: 8605971abc15
expect:
- runtimes: chrome
  outputs:
  - lines:
    - user-blocking, 5 ms
    - timer, 0 ms
    - timer, 1 ms
    seen: chrome
