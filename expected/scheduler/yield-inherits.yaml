# Written by `loopdiff bless`.
program: 12dc3e66e753
expect:
- runtimes: chrome
  outputs:
  - lines:
    - timer
    - continuation
    - background task
    seen: chrome
