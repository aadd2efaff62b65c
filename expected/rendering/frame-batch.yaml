# Written by `loopdiff bless`.
program: 64138df8a8dd
expect:
- runtimes: chrome
  outputs:
  - lines:
    - first callback
    - then
    - second callback
    - next frame
    seen: chrome
