# Written by `loopdiff bless`.
program: 8c04b7386139
expect:
- runtimes: chrome
  outputs:
  - lines:
    - timer
    - continuation
    seen: chrome
