# Written by `loopdiff bless`.
program: 1830f35e7f3c
expect:
- runtimes: chrome
  outputs:
  - lines:
    - message 1
    - timer set before the post
    - timer set after the post
    - message 2
    seen: chrome
