# Written by `loopdiff bless`.
program: 1eb28766a205
expect:
- runtimes: chrome
  outputs:
  - lines:
    - first idle
    - then
    - timer
    - second idle
    - nested idle
    seen: chrome
