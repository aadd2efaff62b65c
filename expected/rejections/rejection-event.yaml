# Written by `loopdiff bless`.
program: c31b7d63e399
expect:
- runtimes: chrome
  outputs:
  - lines:
    - first timer
    - 'unhandled: late'
    - then after late
    - 'unhandled: never'
    - then after never
    - second timer
    - 'handled after all: late'
    - third timer
    seen: chrome
