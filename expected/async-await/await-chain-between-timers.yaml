# Written by `loopdiff bless`.
program: ea389057155e
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - first short sleep
    - second short sleep
    - long sleep
    seen: node10, node20, chrome
