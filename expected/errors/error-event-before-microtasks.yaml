# Written by `loopdiff bless`.
program: 3b1bd0f78015
expect:
- runtimes: chrome
  outputs:
  - lines:
    - first timer
    - error event
    - then from the timer
    - then from the handler
    - second timer
    seen: chrome
