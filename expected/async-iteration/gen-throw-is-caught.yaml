# Written by `loopdiff bless`.
program: 00b2a6df9146
expect:
- runtimes: node10, node20, chrome
  outputs:
  - lines:
    - caught planned
    - job 1
    - first value
    - job 2
    - second value
    - job 3
    - job 4
    seen: node10, node20, chrome
