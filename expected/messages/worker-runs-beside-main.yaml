# Written by `loopdiff bless`.
program: 9c1020f36e0e
expect:
- runtimes: chrome
  from: samples
  outputs:
  - lines:
    - worker fetched pong
    - page runs while the worker spins
    seen: chrome
